// The relaxation of a steady plate, as a Simulation: when to measure, when to stop, and what to show.
#pragma once

#include "engine/simulations/plate/plate_simulation.h"

namespace warpfield {

class Relaxation final : public PlateSimulation {
public:
    explicit Relaxation(const Start& start);

    Work advance(const Budget& limit) override;
    void adjust(const Settings& settings, Processor processor) override;
    void reset() override;

    [[nodiscard]] qint64 steps() const override { return run_.iterations; }
    [[nodiscard]] qint64 stepsToNextReport() const override;
    [[nodiscard]] bool measured() const override { return run_.latest.count == run_.iterations; }
    [[nodiscard]] double seconds() const override { return run_.seconds; }
    [[nodiscard]] double progress() const override;
    [[nodiscard]] Ending ending() const override;
    [[nodiscard]] QString outcome() const override;
    [[nodiscard]] QString position() const override;
    [[nodiscard]] QString caption() const override;
    [[nodiscard]] const History& history() const override { return run_.history; }

    void describe(const Viewport& viewport, Frame& frame) const override;

    [[nodiscard]] Results results(std::span<const Probe> probes, const Progress& progress) const override;
    [[nodiscard]] QString report(const Results& results) const override;
    bool review(const Progress& progress) const override;
    [[nodiscard]] std::vector<Warning> warnings() const override;

private:
    enum Curve { Update, Residual, Error };

    /// All that a reset forgets.
    struct Run {
        qint64 iterations = 0;
        double seconds = 0;
        relax::StopRule stopRule;
        relax::Norms norms; ///< As last taken.
        Sample latest;      ///< The same, as users see them.
        Sample first;       ///< Before the first sweep.
        History history{"iteration", {"update", "residual", "error"}};
    };

    /// What review() has found of the field as it stands.
    struct Review {
        std::optional<ErrorEstimate> estimate;
        QString failure; ///< Why there is none.
    };

    /// Takes on a new problem. With `carryOn`, its free points start where the old one's stand.
    void pose(const Settings& settings, Processor processor, bool carryOn, const Progress& progress = {});
    void moveTo(Processor processor, const Settings& settings);
    /// `coldResidual` is the residual of the field from which a fresh run starts.
    void begin(double coldResidual);
    void count(qint64 sweeps, double seconds);
    void takeNorms(const relax::Norms& norms);

    [[nodiscard]] const PosedPlate& plate() const override { return *plate_; }
    [[nodiscard]] ViewScales scales() const override;
    [[nodiscard]] const PosedPlate::Facts& facts() const { return plate_->facts(); }
    [[nodiscard]] relax::Solver& solver() const { return plate_->solver(); }
    /// A cautious figure, which must do until a batch has been timed.
    [[nodiscard]] double guessedSecondsPerPass() const;
    [[nodiscard]] bool multigrid() const { return own().solver == relax::Method::Multigrid; }
    [[nodiscard]] qint64 reportEvery() const { return multigrid() ? 1 : own().reportEvery; }
    /// "sweep", or "cycle".
    [[nodiscard]] QString stepName() const { return multigrid() ? "cycle" : "sweep"; }
    [[nodiscard]] relax::StopRule stopRule() const;
    [[nodiscard]] relax::Status status() const;
    [[nodiscard]] bool stillBalancing() const;
    /// Null unless the run has converged or stalled, and has been reviewed.
    [[nodiscard]] const Review* standingReview() const;
    [[nodiscard]] Warning farFromSolution(const ErrorEstimate& estimate) const;
    [[nodiscard]] std::optional<Warning> unbalancedHeat(const ErrorEstimate& estimate) const;

    [[nodiscard]] std::vector<Readout> readouts(const Timing& timing) const;

    std::unique_ptr<PosedPlate> plate_;
    Run run_;
    double secondsPerPass_ = 0; ///< A forecast, for sizing batches; 0 until a batch has been timed.
    mutable std::optional<Review> review_;
};

} // namespace warpfield
