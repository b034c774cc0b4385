// Jacobi relaxation of a plate, as a Simulation: when to measure, when to stop, and what to show.
#pragma once

#include "engine/simulation.h"
#include "engine/sketch/closer_look.h"

#include <memory>

namespace warpfield {

class Relaxation final : public Simulation {
public:
    Relaxation(const Settings& settings, Processor processor);

    Work advance(const Budget& limit) override;
    void adjust(const Settings& settings, Processor processor) override;
    void reset() override;

    [[nodiscard]] qint64 steps() const override { return run_.sweeps; }
    [[nodiscard]] qint64 stepsToNextReport() const override;
    [[nodiscard]] bool measured() const override { return run_.latest.count == run_.sweeps; }
    [[nodiscard]] bool finished() const override {
        return converged() || run_.sweeps >= settings_.iterations;
    }
    [[nodiscard]] double progress() const override;
    [[nodiscard]] QString outcome() const override;
    [[nodiscard]] QString position() const override;
    [[nodiscard]] QString caption() const override;
    [[nodiscard]] const History& history() const override { return run_.history; }
    [[nodiscard]] QString checksum() const override;

    void draw(const Viewport& viewport, Heatmap& heatmap) const override;
    void describe(const Viewport& viewport, Frame& frame) const override;

    void checkProbe(const Probe& point) const override;
    [[nodiscard]] QJsonObject results(std::span<const Probe> probes) const override;
    [[nodiscard]] QString report(std::span<const Probe> probes) const override;
    void writeField(QIODevice& file, const QString& format) const override;

private:
    enum Curve { Update, Residual, Error };

    /// All that a reset forgets.
    struct Run {
        qint64 sweeps = 0;
        double seconds = 0;
        double startResidual = 0;
        Sample first;  ///< The norms before the first sweep.
        Sample latest; ///< The norms as last taken.
        History history{"iteration", {"update", "residual", "error"}};
    };

    void start();
    void takeNorms();
    [[nodiscard]] bool converged() const;
    [[nodiscard]] Legend legend() const;
    [[nodiscard]] QString valueUnder(QPointF cursor) const;

    Settings settings_;
    Processor processor_;
    relax::Plate plate_;
    std::unique_ptr<relax::Solver> solver_;
    Run run_;
    double secondsPerPass_ = 0; ///< A forecast, for sizing batches; 0 until a batch has been timed.
};

} // namespace warpfield
