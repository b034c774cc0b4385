// The temperatures and heat flows of a run, against time.
#pragma once

#include "engine/core/plot.h"
#include "engine/simulations/plate/posed_plate.h"

namespace warpfield {

/// "45 s", "2.5 h" or "120 days", in the unit that suits the run's `duration`.
QString timeText(double seconds, double duration, const PlateUnits& units);

class TimeSeries {
public:
    /// The curves follow the probes and the shapes that there are now. One that is new has no earlier values.
    void record(const PosedPlate& plate, const HeatAccount& account, const std::vector<QPointF>& probes,
                const PlateUnits& units, qint64 step, double time, double seconds);

    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] double lastTime() const { return latest_.values.front(); }
    [[nodiscard]] Plot temperaturePlot(const PlateSettings& settings) const;
    /// It has no series if no heat can leave.
    [[nodiscard]] Plot heatFlowPlot(const PlateSettings& settings) const;

private:
    struct Curve {
        enum class Kind { Time, Temperature, HeatFlow };

        Kind kind;
        QString identity; ///< It outlasts a change of the name, as when an earlier probe is taken away.
        QString name;
        QString label;
        QString unit;

        bool operator==(const Curve&) const = default;
    };

    void follow(const std::vector<Curve>& curves);
    [[nodiscard]] Plot plotOf(Curve::Kind kind, const PlateSettings& settings) const;

    std::vector<Curve> curves_;
    History history_{"step", {}};
    Sample latest_{-1, {0.0}};
};

} // namespace warpfield
