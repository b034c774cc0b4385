// Steps a solver through time, by TR-BDF2 or by the explicit Euler method.
//
// TR-BDF2 (Bank et al. 1985) goes part of the way by the trapezoidal rule, and the rest by the backward
// difference formula of second order. It is L-stable: the faster a mode, the more fully one step removes it.
// Both stages have the same matrix, and their rates also give an estimate of the error, which sets the step.
//
// A sudden change holds modes of every speed, of which TR-BDF2 would turn some over. So the first step is
// four of backward Euler, which never overshoots. One such step does not lower the order (Rannacher 1984).
#pragma once

#include "kernels/conduction/solver.h"

namespace warpfield::conduction {

enum class Scheme { Implicit, Explicit };

struct Schedule {
    double duration = 0;
    double step = 0; ///< 0 chooses it: from the error if implicit, and from the stability limit if explicit.
    Scheme scheme = Scheme::Implicit;
    double tolerance = 1e-4; ///< The error of a chosen step, over the range of the run's temperatures.
};

class TimeStepper {
public:
    /// Where a run stands, for another to carry on from.
    struct Position {
        double time;
        double nextStep; ///< 0 if there is none yet.
    };

    /// Starts from the solver's field. To carry on after a change to the plate, write the old field into the
    /// new solver, and pass the old position.
    TimeStepper(Solver& solver, const Schedule& schedule, const Position& from = {0, 0});

    /// Takes one step, which ends exactly at `until` or at the duration if either is within reach.
    /// An explicit step that is too long is taken all the same.
    void step(double until = relax::infinity);

    [[nodiscard]] Position position() const { return {time_, nextStep_}; }
    [[nodiscard]] bool finished() const { return time_ >= schedule_.duration; }
    /// The estimated error of the last step alone, in degrees. It is 0 unless that was one of TR-BDF2.
    [[nodiscard]] double lastError() const { return lastError_; }
    [[nodiscard]] std::int64_t steps() const { return steps_; }
    [[nodiscard]] std::int64_t rejectedSteps() const { return rejectedSteps_; }
    [[nodiscard]] std::int64_t iterations() const { return iterations_; }

private:
    [[nodiscard]] bool choosesStep() const { return schedule_.step == 0; }
    [[nodiscard]] double endOfStep(double until) const;
    void stepByBackwardEuler(double end);
    /// Returns whether the step was accurate enough to keep.
    bool tryTrBdf2(double end);
    /// Sets the next step from the error of this one, and returns whether that is small enough.
    bool control(double step);
    void solve(const Stage& stage);

    Solver& solver_;
    Schedule schedule_;
    double time_;
    double nextStep_ = 0;
    double lastError_ = 0;
    double lowest_ = relax::infinity; ///< Of all temperatures so far.
    double highest_ = -relax::infinity;
    std::int64_t steps_ = 0;
    std::int64_t rejectedSteps_ = 0;
    std::int64_t iterations_ = 0;
};

} // namespace warpfield::conduction
