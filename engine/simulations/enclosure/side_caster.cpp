#include "engine/simulations/enclosure/side_caster.h"

#include "engine/simulations/enclosure/ray_cost.h"
#include "kernels/cpu/host.h"

namespace warpfield {
namespace {

/// Gives each emitter its rays, in batches so short that a user can cancel between them. A
/// batch has at least `together` emitters. The tallies do not depend on how the rays are divided.
void castBriefly(rays::Caster& caster, RayCost cost, int together, qint64 raysEach, const char* stage,
                 const Progress& progress) {
    constexpr double secondsPerBatch = 0.05;
    constexpr qint64 round = rays::sequencesPerEmitter;
    const auto emitters = static_cast<int>(caster.estimates().size());
    together = std::min(together, emitters);
    const auto affordable = [&](qint64 sharers) {
        return batchCount(secondsPerBatch / cost.secondsPerRay() / static_cast<double>(sharers));
    };
    for (qint64 done = 0; done < raysEach;) {
        const qint64 step = std::clamp(affordable(together), cost.fewestRays(), 16 * round);
        rays::Batch batch{0, 0, static_cast<int>(divideUp(step, round)), 1,
                          step < round ? std::min(done + step, raysEach) : raysEach};
        const qint64 added = batch.raysAfterLaunch(done) - done;
        while (batch.endEmitter < emitters) {
            const double part = static_cast<double>(added) * batch.endEmitter / emitters;
            progress(stage, (static_cast<double>(done) + part) / static_cast<double>(raysEach));
            batch.firstEmitter = batch.endEmitter;
            batch.endEmitter += static_cast<int>(std::min<qint64>(
                std::max<qint64>(affordable(added), together), emitters - batch.firstEmitter));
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
    const int together = processor_ == Processor::Cuda ? static_cast<int>(sites.emitters.size())
                                                       : cpu::host().threadsFor(execution_.threads);
    castBriefly(*caster, RayCost(task, processor_), together, raysEach, stage, progress);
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
