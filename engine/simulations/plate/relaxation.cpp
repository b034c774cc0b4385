// The course of a run. relaxation_display.cpp has what is shown of it, relaxation_results.cpp what is
// told, and relaxation_warnings.cpp the reasons to doubt it.
#include "engine/simulations/plate/relaxation.h"

#include "engine/core/parameters.h"
#include "engine/simulations/plate/field_data.h"
#include "engine/simulations/plate/general/general_plate.h"
#include "engine/simulations/plate/uniform_plate.h"
#include "kernels/cuda/gpu.h"
#include "kernels/relax/forecast.h"

#include <bit>
#include <cmath>

namespace warpfield {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

std::unique_ptr<PosedPlate> posePlate(const Settings& settings, Processor processor,
                                      const Progress& progress) {
    if (isGeneralPlate(settings.as<PlateSettings>()))
        return std::make_unique<GeneralPlate>(settings, processor, progress);
    return std::make_unique<UniformPlate>(settings, processor, progress);
}

double residualOf(relax::Solver& solver) {
    solver.advance(0, true);
    return solver.norms().residual;
}

} // namespace

Relaxation::Relaxation(const Start& start) {
    pose(start.settings, start.processor, false, start.progress);
}

void Relaxation::pose(const Settings& settings, Processor processor, bool carryOn, const Progress& progress) {
    std::unique_ptr<PosedPlate> posed = posePlate(settings, processor, progress);
    const double coldResidual = residualOf(posed->solver());
    if (carryOn) {
        copyField(*plate_, *posed);
        residualOf(posed->solver());
    }
    plate_ = std::move(posed);
    settings_ = settings;
    processor_ = processor;
    secondsPerPass_ = 0;
    begin(coldResidual);
}

void Relaxation::reset() {
    solver().clear();
    inspector_ = {};
    begin(residualOf(solver()));
}

void Relaxation::begin(double coldResidual) {
    const double epsilon = settings_.precision == Precision::Single ? std::numeric_limits<float>::epsilon()
                                                                    : std::numeric_limits<double>::epsilon();
    run_ = {};
    fieldHasChanged();
    review_.reset();
    run_.stopRule = {.startResidual = coldResidual,
                     // The nearer SOR is to 2, the longer each rounding error rings.
                     .roundingNoise = 8 * epsilon / std::sqrt(std::max(2 - facts().omega, 1e-6)),
                     .largestHeld = std::max({0.0, -facts().held.low, facts().held.high}),
                     .patience = multigrid() ? 100 : relax::infinity};
    takeNorms(solver().norms());
    run_.latest.values[Update] = unknown; // No sweep has made a change yet.
    run_.first = run_.latest;
    inspector_.record(state());
}

void Relaxation::adjust(const Settings& settings, Processor processor) {
    if (effectOfChange(settings_, settings) == Effect::Reshape) {
        // Multigrid is done at once from anywhere, and from 0 its bits do not depend on what came before.
        const bool sound = std::isfinite(run_.norms.residual) && status() != relax::Status::Diverged;
        return pose(settings, processor, sound && !multigrid());
    }
    if (processor != processor_) {
        moveTo(processor, settings);
    } else if (tuningOf(settings) != tuningOf(settings_)) {
        solver().retune(tuningOf(settings));
        secondsPerPass_ = 0;
    }
    settings_ = settings;
}

void Relaxation::moveTo(Processor processor, const Settings& settings) {
    std::unique_ptr<PosedPlate> successor = posePlate(settings, processor, {});
    if (multigrid()) // It remembers more than the field, and its few cycles are soon done again.
        successor->solver().advance(static_cast<int>(run_.iterations), false);
    else
        copyField(*plate_, *successor);
    plate_ = std::move(successor);
    processor_ = processor;
    secondsPerPass_ = 0;
}

qint64 Relaxation::stepsToNextReport() const {
    const qint64 toReport = reportEvery() - run_.iterations % reportEvery();
    return std::clamp<qint64>(own().iterations - run_.iterations, 1, toReport);
}

double Relaxation::guessedSecondsPerPass() const {
    const double dearer = facts().general ? 10 : 1;
    if (processor_ == Processor::Cpu)
        return dearer * innerPoints() / 5e8;
    const relax::Forecast forecast(cuda::card(), innerPoints(), settings_.precision, true);
    return dearer * std::max(forecast.secondsInMemory(settings_.block),
                             forecast.secondsOnChip(solver().iterationsPerPass()));
}

Work Relaxation::advance(const Budget& limit) {
    // Whole passes, in powers of two: few batch lengths mean few graphs.
    const int perPass = solver().iterationsPerPass();
    const double forecast = secondsPerPass_ > 0 ? secondsPerPass_ : guessedSecondsPerPass();
    const auto affordable = static_cast<qint64>(
        perPass * std::bit_floor(static_cast<quint64>(std::clamp(limit.seconds / forecast, 1.0, 1e6))));

    const qint64 before = run_.iterations;
    const qint64 wanted = std::min(limit.steps, stepsToNextReport());
    double seconds = 0;
    if (affordable < wanted) {
        // A batch that is cut short only to keep time is no report, and goes without norms.
        seconds = solver().advance(static_cast<int>(affordable), false);
        count(affordable, seconds);
    } else {
        const qint64 allowed = std::min({limit.steps, affordable, own().iterations - before});
        // A probe's history needs the field after every round.
        const bool mayLoop = wanted == reportEvery() && own().probes.empty();
        const qint64 most = mayLoop ? std::max<qint64>(allowed / wanted, 1) : 1;
        const relax::Rounds rounds =
            solver().repeat(static_cast<int>(wanted), static_cast<int>(most), stopRule());
        seconds = rounds.seconds;
        for (const relax::Norms& norms : rounds.norms) { // Rounds are alike, so they share the time evenly.
            count(wanted, seconds / static_cast<double>(rounds.norms.size()));
            takeNorms(norms);
        }
        inspector_.record(state());
    }
    secondsPerPass_ = seconds / static_cast<double>(divideUp<qint64>(run_.iterations - before, perPass));
    return {static_cast<double>(run_.iterations - before), seconds};
}

void Relaxation::count(qint64 sweeps, double seconds) {
    run_.iterations += sweeps;
    run_.seconds += seconds;
    fieldHasChanged();
    review_.reset();
}

void Relaxation::takeNorms(const relax::Norms& norms) {
    const bool finite = std::isfinite(norms.residual);
    run_.norms = norms;
    run_.latest = {run_.iterations,
                   {finite ? norms.update : unknown, finite ? run_.stopRule.relativeResidual(norms) : unknown,
                    finite && facts().hasExact ? norms.error : unknown},
                   run_.seconds};
    if (run_.iterations > 0 && run_.iterations % reportEvery() == 0) {
        run_.stopRule.note(norms);
        run_.history.add(run_.latest);
    }
}

relax::StopRule Relaxation::stopRule() const {
    relax::StopRule stopRule = run_.stopRule;
    stopRule.tolerance = own().tolerance;
    stopRule.testsUpdate = own().stop == StopOn::Update;
    return stopRule;
}

/// In a good conductor a tiny residual is still a heat flow that matters. A cycle or two more remove it.
bool Relaxation::stillBalancing() const {
    const bool gaining = run_.stopRule.reports - run_.stopRule.bestReport < 2;
    return facts().general && multigrid() && own().stop == StopOn::Residual && gaining &&
           run_.iterations < own().iterations && !account().even() &&
           account().imbalance() > 10 * own().tolerance;
}

relax::Status Relaxation::status() const {
    const bool tested = run_.iterations > 0 && measured() && run_.iterations % reportEvery() == 0;
    const relax::Status status = tested ? stopRule().status(run_.norms) : relax::Status::Running;
    if (status == relax::Status::Converged && stillBalancing())
        return relax::Status::Running;
    // A fluid's first residual may be so small that the tolerance lies below what double precision can hold.
    const bool asGoodAsCanBe =
        facts().general && status == relax::Status::Stalled && stopRule().withinRounding(run_.norms);
    return asGoodAsCanBe ? relax::Status::Converged : status;
}

Ending Relaxation::ending() const {
    if (facts().trapped)
        return Ending::NoSolution;
    switch (status()) {
    case relax::Status::Converged: return Ending::Converged;
    case relax::Status::Stalled: return Ending::Stalled;
    case relax::Status::Diverged: return Ending::Diverged;
    case relax::Status::Running: break;
    }
    return run_.iterations >= own().iterations ? Ending::IterationLimit : Ending::Unfinished;
}

double Relaxation::progress() const {
    return finished() ? 1 : static_cast<double>(run_.iterations) / static_cast<double>(own().iterations);
}

} // namespace warpfield
