#include "kernels/conduction/time_stepper.h"

#include "kernels/error.h"

#include <algorithm>

namespace warpfield::conduction {
namespace {

/// Shares of the duration. A longer step might pass over all that a formula does.
constexpr double longestStep = 0.01;
constexpr double shortestStep = 1e-12;

} // namespace

TimeStepper::TimeStepper(Solver& solver, const Schedule& schedule, const Position& from)
    : solver_(solver), schedule_(schedule), time_(from.time) {
    if (!(schedule.duration > 0 && std::isfinite(schedule.duration) && schedule.tolerance > 0))
        throw InputError("A run in time needs a positive duration and tolerance.");
    if (!choosesStep() && !(schedule.step >= shortestStep * schedule.duration))
        throw InputError("The time step must be positive, and at least 1e-12 of the duration.");
    solver_.restart(time_);
    const double resolved = std::min(solver_.stabilityLimit(), longestStep * schedule.duration) / 10;
    nextStep_ =
        choosesStep() ? std::max({from.nextStep, resolved, shortestStep * schedule.duration}) : schedule.step;
    const Extremes extremes = solver_.extremes();
    lowest_ = extremes.coldest.temperature;
    highest_ = extremes.hottest.temperature;
}

void TimeStepper::step(double until) {
    until = std::min(until, schedule_.duration);
    if (time_ >= until)
        return;
    if (schedule_.scheme == Scheme::Explicit) {
        if (choosesStep()) // At the limit itself, the fastest mode would never decay.
            nextStep_ = std::clamp(0.9 * solver_.stabilityLimit(), shortestStep * schedule_.duration,
                                   longestStep * schedule_.duration / 10);
        const double end = endOfStep(until);
        solver_.stepExplicitly(end - time_, end);
        time_ = end;
    } else if (steps_ == 0) {
        stepByBackwardEuler(endOfStep(until));
    } else {
        while (!tryTrBdf2(endOfStep(until)))
            ++rejectedSteps_;
    }
    ++steps_;
}

/// Stretches the step a little, rather than leave a sliver.
double TimeStepper::endOfStep(double until) const {
    const double stretch = choosesStep() ? 1.05 : 1 + 1e-6;
    return until - time_ <= stretch * nextStep_ ? until : time_ + nextStep_;
}

void TimeStepper::stepByBackwardEuler(double end) {
    constexpr int parts = 4; // Their span is near that of TR-BDF2, so one hierarchy serves both.
    const double span = (end - time_) / parts;
    for (int left = parts - 1; left >= 0; --left) {
        solve({.time = end - left * span, .span = span});
        solver_.acceptStage();
    }
    time_ = end;
}

bool TimeStepper::tryTrBdf2(double end) {
    const double step = end - time_;
    const double span = TrBdf2::d * step;
    const double w = TrBdf2::w * step;
    solve({.time = time_ + 2 * span, .span = span, .history = {span, 0}, .guess = {2 * span, 0}});
    solve({.time = end, .span = span, .history = {w, w}, .guess = {w, w + span}});
    lastError_ = solver_.stepError(step);
    if (choosesStep() && !control(step))
        return false;
    solver_.acceptStage();
    time_ = end;
    return true;
}

bool TimeStepper::control(double step) {
    const double magnitude = std::max(highest_, -lowest_);
    const double allowed = schedule_.tolerance * std::max(highest_ - lowest_, 1e-6 * magnitude);
    const double error = lastError_;
    const double shortest = shortestStep * schedule_.duration;
    if (error > allowed && nextStep_ > shortest) {
        nextStep_ = std::max(shortest, step * std::max(0.1, 0.7 * std::cbrt(allowed / error)));
        return false;
    }
    // The error grows as the cube of the step. A new step needs a new hierarchy, so a small gain is passed
    // up.
    const double possible = step * (error > 0 ? std::min(5.0, 0.85 * std::cbrt(allowed / error)) : 5);
    if (possible >= 1.5 * nextStep_)
        nextStep_ = std::min(possible, longestStep * schedule_.duration);
    return true;
}

void TimeStepper::solve(const Stage& stage) {
    solver_.beginStage(stage);
    solver_.advance(0, true);
    const auto [method, omega] = solver_.iteration();
    const int perLook = method == relax::Method::Multigrid ? 1 : 16;
    // The guess is already close, so a few digits more will do. The last field is the answer, and gets all.
    relax::StopRule rule{.tolerance = stage.time == schedule_.duration ? 1e-10 : 1e-4,
                         .testsUpdate = false,
                         .startResidual = solver_.norms().residual,
                         .roundingNoise = 8 * std::numeric_limits<double>::epsilon() /
                                          std::sqrt(std::max(2 - omega, 1e-6)),
                         .largestHeld = std::max(highest_, -lowest_),
                         .patience = 100};
    for (relax::Norms norms = solver_.norms();; norms = solver_.norms()) {
        rule.note(norms);
        const relax::Status status =
            std::isfinite(norms.residual) ? rule.status(norms) : relax::Status::Diverged;
        if (status != relax::Status::Diverged &&
            (rule.relativeResidual(norms) <= rule.tolerance || rule.withinRounding(norms)))
            break;
        if (status != relax::Status::Running)
            throw RunError(
                "The equations of a time step did not converge. Use multigrid, or a shorter step.");
        solver_.advance(perLook, true);
        iterations_ += perLook;
    }
    lowest_ = std::min(lowest_, solver_.norms().lowest);
    highest_ = std::max(highest_, solver_.norms().highest);
}

} // namespace warpfield::conduction
