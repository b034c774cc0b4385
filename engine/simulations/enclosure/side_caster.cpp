#include "engine/simulations/enclosure/side_caster.h"

#include "engine/simulations/enclosure/ray_cost.h"
#include "kernels/cpu/host.h"
#include "kernels/cuda/gpu.h"

namespace warpfield {
namespace {

struct Widths {
    int fewest; ///< A batch with fewer emitters would be no shorter.
    int wanted; ///< A batch rather gives each emitter fewer rays than have fewer emitters than this.
};

Widths widthsOn(Processor processor, int threads, int emitters) {
    if (processor == Processor::Cuda)
        return {cuda::card().multiprocessors * schedulers, emitters};
    const int used = std::min(cpu::host().threadsFor(threads), emitters);
    return {used, used};
}

/// Gives each emitter its rays, in batches so short that a user can cancel between them. The tallies do not
/// depend on how the rays are divided.
void castBriefly(rays::Caster& caster, RayCost cost, Widths widths, qint64 raysEach, const char* stage,
                 const Progress& progress) {
    constexpr qint64 round = rays::sequencesPerEmitter;
    const auto emitters = static_cast<int>(caster.estimates().size());
    const auto affordable = [&](qint64 sharers) {
        return batchCount(longestLaunchSeconds / cost.secondsPerRay() / static_cast<double>(sharers));
    };
    for (qint64 done = 0; done < raysEach;) {
        const qint64 step = std::clamp(affordable(widths.wanted), cost.fewestRays(), 16 * round);
        rays::Batch batch{0,
                          0,
                          static_cast<int>(divideUp(step, round)),
                          1,
                          step < round ? std::min(done + step, raysEach) : raysEach,
                          cost.pauseAfter()};
        const qint64 added = batch.raysAfterLaunch(done) - done;
        while (batch.endEmitter < emitters) {
            const double part = static_cast<double>(added) * batch.endEmitter / emitters;
            progress(stage, (static_cast<double>(done) + part) / static_cast<double>(raysEach));
            batch.firstEmitter = batch.endEmitter;
            batch.endEmitter += static_cast<int>(std::min<qint64>(
                std::max<qint64>(affordable(added), widths.fewest), emitters - batch.firstEmitter));
            cost.learn(caster.cast(batch), added * (batch.endEmitter - batch.firstEmitter));
        }
        done += added;
    }
}

} // namespace

SideCaster::Outcome SideCaster::cast(const Sites& sites, qint64 raysEach, int series, const char* stage,
                                     const Progress& progress) const {
    rays::Task task{problem_.enclosure, sites.emitters, method_};
    // A run's seed is even, and below 2⁵².
    task.method.seed += 1 + (static_cast<std::uint64_t>(series) << 52);
    task.method.viewFactors = false;

    const auto caster = rays::makeCaster(processor_, task, execution_);
    caster->load(rays::Checkpoint::blank(task));
    const Widths widths = widthsOn(processor_, execution_.threads, static_cast<int>(sites.emitters.size()));
    castBriefly(*caster, RayCost(task, processor_), widths, raysEach, stage, progress);
    return {{caster->estimates().begin(), caster->estimates().end()}, caster->lost()};
}

ProbeRun SideCaster::probe(rays::Point point, qint64 rays, const Progress& progress) const {
    const rays::Location location = problem_.mesh().locate(point).value();
    // One emitter would keep one warp busy, so many independent copies of it share the rays.
    const auto forEachGas = divideUp<qint64>(rays, problem_.greyGases());
    const qint64 copies = std::clamp<qint64>(forEachGas / 2048, 1, 4096);
    const qint64 raysEach = divideUp(forEachGas, copies);
    const Sites sites = problem_.sitesAt(location, copies);
    const Outcome outcome = cast(sites, raysEach, 0, "Probing", progress);
    return {point,
            location,
            problem_.sitesAt(location, 1),
            sites.gathered(outcome.estimates, 0, copies),
            raysEach * copies,
            outcome.lost};
}

} // namespace warpfield
