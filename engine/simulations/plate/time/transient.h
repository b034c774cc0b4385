// A plate in time, as a Simulation. A step is one step in time.
#pragma once

#include "engine/simulations/plate/general/general_plate.h"
#include "engine/simulations/plate/plate_simulation.h"
#include "engine/simulations/plate/time/time_series.h"
#include "engine/simulations/plate/time/turning_points.h"
#include "kernels/conduction/time_stepper.h"

namespace warpfield {

class Transient final : public PlateSimulation {
public:
    explicit Transient(const Start& start);

    Work advance(const Budget& limit) override;
    void adjust(const Settings& settings, Processor processor) override;
    void reset() override;
    void watch(std::span<const Probe> probes) override;

    [[nodiscard]] bool followsTime() const override { return true; }
    [[nodiscard]] qint64 steps() const override { return run_.steps; }
    [[nodiscard]] double seconds() const override { return run_.seconds; }
    [[nodiscard]] double progress() const override { return time() / own().duration; }
    [[nodiscard]] Ending ending() const override;
    [[nodiscard]] const History& history() const override { return run_.series.history(); }

    [[nodiscard]] QString position() const override;
    [[nodiscard]] QString caption() const override;
    [[nodiscard]] QString outcome() const override;
    void describe(const Viewport& viewport, Frame& frame) const override;
    [[nodiscard]] Results results(std::span<const Probe> probes, const Progress& progress) const override;
    [[nodiscard]] QString report(const Results& results) const override;
    [[nodiscard]] std::vector<Warning> warnings() const override;

private:
    /// All that a reset forgets.
    struct Run {
        qint64 steps = 0;
        qint64 iterations = 0;
        double seconds = 0;
        double lastStep = 0;
        double stabilityLimit = 0; ///< The least so far, for the explicit scheme.
        /// It moves along when the plate is changed, so that the stored heat carries on.
        double contentAtStart = 0;
        double weightedError = 0; ///< The largest error of a step, times the square of the time at its end.
        std::optional<double> changedAt;
        Range reached; ///< By all temperatures so far.
        Range calm;    ///< The same, without the fields that a blow-up had roughened.
        bool diverged = false;
        TimeSeries series;
    };

    [[nodiscard]] const PosedPlate& plate() const override { return *plate_; }
    [[nodiscard]] ViewScales scales() const override;
    [[nodiscard]] double time() const override { return stepper_->position().time; }
    [[nodiscard]] HeatAccount takeAccount() const override;

    /// Takes on a new problem or processor. With `carryOn` it goes on from the present field and time.
    void pose(const Settings& settings, Processor processor, bool carryOn, const Progress& progress = {});
    void begin();
    void takeStep();
    void record();
    void recordSeries();
    void watchForBlowUp();

    [[nodiscard]] bool isExplicit() const { return own().scheme == TimeScheme::Explicit; }
    [[nodiscard]] bool unstable() const { return isExplicit() && own().timeStep > run_.stabilityLimit; }
    [[nodiscard]] relax::Norms presentNorms() const;
    [[nodiscard]] QString timeNow() const { return timeText(time(), own().duration, unitsOf(own())); }
    [[nodiscard]] QString stepText(double seconds) const {
        return timeText(seconds, seconds, unitsOf(own()));
    }
    [[nodiscard]] std::vector<Readout> readouts(const Timing& timing) const;
    [[nodiscard]] std::optional<Warning> doubtOfStep() const;
    [[nodiscard]] std::optional<Warning> doubtOfDepth() const;

    std::unique_ptr<GeneralPlate> plate_;
    std::unique_ptr<conduction::TimeStepper> stepper_;
    std::vector<TurningPoint> turningPoints_;
    std::vector<QPointF> watched_;
    Range earlier_; ///< What the run before a reset had reached, which keeps the colour bar still.
    Run run_;
};

} // namespace warpfield
