// The course of a run. radiation_display.cpp has what is shown of it, and radiation_results.cpp its results.
#include "engine/simulations/enclosure/radiation.h"

#include "engine/core/devices.h"
#include "engine/core/text.h"
#include "engine/simulations/enclosure/warnings/resolution_warnings.h"
#include "engine/simulations/enclosure/warnings/sampling_warnings.h"
#include "kernels/cpu/host.h"

#include <bit>
#include <cmath>

namespace warpfield {
namespace {

constexpr qint64 raysPerRound = rays::sequencesPerEmitter;
/// The fewest emitters of a launch.
constexpr int emittersTogether = 64;

rays::Method methodOf(const Settings& settings) {
    const auto& own = settings.as<RaySettings>();
    // The odd seeds are left for the SideCaster.
    return {settings.precision, own.generator,   own.sampling, 2 * static_cast<quint64>(own.seed),
            own.viewFactors,    settings.mistake};
}

} // namespace

void serveRadiation(const Settings& settings, const rays::Communicator& ranks) {
    const auto& own = settings.as<RaySettings>();
    const RayProblem problem(own, makeGeometry(own, {}, nullptr), {}, settings.threads);
    rays::serveRoot(ranks, chooseProcessor(settings.device),
                    {problem.enclosure, problem.sites.emitters, methodOf(settings)}, settings.execution());
}

Radiation::Radiation(const Start& start)
    : settings_(start.settings), processor_(start.processor),
      problem_(own(), makeGeometry(own(), start.progress, geometryOf(start.predecessor)), start.progress,
               settings_.threads),
      unresolved_(resolutionWarnings(problem_, method(), start.progress)), cost_(task(), processor_),
      ranks_(start.ranks != nullptr ? start.ranks->size() : 1),
      caster_(start.ranks != nullptr
                  ? rays::makeDistributedCaster(*start.ranks, processor_, task(), settings_.execution())
                  : rays::makeCaster(processor_, task(), settings_.execution())) {
    caster_->load(rays::Checkpoint::blank(task(), start.progress));
}

std::shared_ptr<const Geometry> Radiation::geometryOf(const Simulation* other) {
    const auto* radiation = dynamic_cast<const Radiation*>(other);
    return radiation != nullptr ? radiation->problem_.geometry : nullptr;
}

rays::Method Radiation::method() const {
    return methodOf(settings_);
}

void Radiation::reset() {
    caster_->load(rays::Checkpoint::blank(task()));
    run_ = {};
    preview_.reset();
}

void Radiation::adjust(const Settings& settings, Processor processor) {
    if (processor != processor_) {
        auto successor = rays::makeCaster(processor, task(), settings.execution());
        successor->load(caster_->save());
        caster_ = std::move(successor);
        cost_ = RayCost(task(), processor);
        display_ = {};
    } else if (settings.execution() != settings_.execution()) {
        caster_->retune(settings.execution());
    }
    settings_ = settings;
    processor_ = processor;
}

double Radiation::longestLaunch(const Budget& limit) const {
    return processor_ == Processor::Cuda ? std::min(limit.seconds, longestLaunchSeconds) : limit.seconds;
}

rays::Batch Radiation::planEpoch(const Budget& limit) const {
    const qint64 done = run_.raysEach / raysPerRound;
    const qint64 mostRays = run_.raysEach < raysWanted() ? raysWanted() : (steps() + 1) * raysPerRound;
    const qint64 nextRecord = static_cast<qint64>(std::bit_ceil(static_cast<quint64>(done + 1)));
    const qint64 wanted = std::min({limit.steps, nextRecord - done, divideUp(mostRays, raysPerRound) - done});

    // A GPU's lanes even out their work only over several rays, so it rather takes fewer emitters at a time.
    const double roundSeconds = cost_.secondsPerRay() * raysPerRound * emitters();
    const qint64 affordable =
        batchCount(longestLaunchSeconds / (cost_.secondsPerRay() * raysPerRound * emittersTogether));
    const qint64 fewest =
        processor_ == Processor::Cuda && !cost_.raysAreLong() ? std::min<qint64>(affordable, 32) : 1;
    const qint64 most = settings_.launch == Launch::Sync
                            ? 1
                            : std::max(batchCount(longestLaunch(limit) / roundSeconds), fewest);
    const qint64 rounds = std::min(wanted, most);
    const qint64 launches =
        std::min({wanted / rounds, batchCount(limit.seconds / (roundSeconds * static_cast<double>(rounds))),
                  qint64{256}});
    return {0, emitters(), static_cast<int>(rounds), static_cast<int>(launches), mostRays};
}

Work Radiation::advance(const Budget& limit) {
    if (betweenEpochs())
        run_.epoch = planEpoch(limit);
    rays::Batch batch = run_.epoch;
    const double launchSeconds = cost_.secondsPerRay() * raysPerRound * batch.rounds * emitters();
    const auto pieces =
        static_cast<int>(std::clamp(std::ceil(launchSeconds / longestLaunch(limit)), 1.0, 1e6));
    const int fewestEmitters = processor_ == Processor::Cpu && cost_.raysAreLong()
                                   ? cpu::host().threadsFor(settings_.threads) * ranks_
                                   : emittersTogether;
    batch.pauseAfter = cost_.pauseAfter();
    batch.firstEmitter = run_.cursor;
    batch.endEmitter = std::min(
        run_.cursor + std::max(divideUp<int>(emitters(), std::bit_ceil<unsigned>(pieces)), fewestEmitters),
        emitters());
    if (run_.ahead > 0)
        batch.endEmitter = run_.aheadEnd;
    const int width = batch.endEmitter - batch.firstEmitter;

    qint64 raysEach = run_.raysEach;
    for (int launch = 0; launch < batch.launches; ++launch)
        raysEach = batch.raysAfterLaunch(raysEach);
    const qint64 before = run_.raysEach + run_.ahead;
    qint64 after = raysEach;
    if (cost_.raysAreLong() && batch.rounds == 1 && batch.launches == 1) {
        const qint64 affordable = batchCount(limit.seconds / cost_.secondsPerRay() / width);
        after = std::min(before + std::max(affordable, cost_.fewestRays()), raysEach);
        batch.mostRays = after;
    }
    const double seconds = caster_->cast(batch);

    const qint64 rays = (after - before) * width;
    cost_.learn(seconds, rays);
    run_.rays += rays;
    run_.seconds += seconds;
    run_.ahead = after < raysEach ? after - run_.raysEach : 0;
    run_.aheadEnd = batch.endEmitter;
    if (run_.ahead == 0)
        run_.cursor = batch.endEmitter % emitters();
    if (betweenEpochs())
        endEpoch(raysEach);
    return {static_cast<double>(rays) / static_cast<double>(raysPerRound * emitters()), seconds};
}

void Radiation::endEpoch(qint64 raysEach) {
    run_.raysEach = raysEach;
    run_.reviewed.reset();
    preview_.reset();
    run_.latest = {run_.rays, {findings().typicalError()}, run_.seconds};
    if (std::has_single_bit(static_cast<quint64>(raysEach)) || raysEach == raysWanted())
        run_.history.add(run_.latest);
}

double Radiation::progress() const {
    return std::min(static_cast<double>(run_.rays) / emitters() / static_cast<double>(raysWanted()), 1.0);
}

bool Radiation::review(const Progress& progress) const {
    if (!finished() || run_.reviewed)
        return false;
    findPeaks(progress);
    // Shared tallies are wrong on purpose, and the run is marked as such.
    run_.reviewed =
        method().sharesTallies() ? std::vector<Warning>() : samplingWarnings(problem_, *caster_, progress);
    return true;
}

std::vector<Warning> Radiation::warnings() const {
    std::vector<Warning> warnings = problem_.warnings;
    warnings.insert(warnings.end(), unresolved_.begin(), unresolved_.end());

    if (finished() && run_.reviewed)
        warnings.insert(warnings.end(), run_.reviewed->begin(), run_.reviewed->end());
    return warnings;
}

QString Radiation::position() const {
    return countText(raysPerSite()) + (own().atCells ? " rays per cell" : " rays per node");
}

QString Radiation::outcome() const {
    const auto lost = static_cast<qint64>(caster_->lost());
    QString text =
        QString("Cast %1 rays, and lost %2.").arg(countText(run_.rays), lost == 0 ? "none" : countText(lost));
    if (settings_.mistake == Mistake::OneSeed)
        text += " All threads cast the same rays, so the error bars mean nothing.";
    else if (const std::optional<TallyLoss> loss = tallyLoss())
        text += QString(" The tallies miss %1% of the energy that the rays carried.")
                    .arg(roundedText(100 * loss->share));
    return text;
}

} // namespace warpfield
