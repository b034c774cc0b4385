// Casts rays from a list of emitters, on either processor.
#pragma once

#include "kernels/launch_shape.h"
#include "kernels/rays/enclosure.h"
#include "kernels/rays/shared_tally.h"

#include <memory>

namespace warpfield::rays {

/// The enclosure and the emitters must outlive the caster.
struct Task {
    const Enclosure& enclosure;
    std::span<const Emitter> emitters;
    Method method;
    Partition partition;

    Task(const Enclosure& enclosure, std::span<const Emitter> emitters, const Method& method)
        : enclosure(enclosure), emitters(emitters), method(method) {}

    /// With all but the pointers into a processor's memory filled in.
    [[nodiscard]] Workspace workspace() const {
        return {.seed = method.seed,
                .sampling = method.sampling,
                .walls = enclosure.walls,
                .partition = partition};
    }
};

/// The whole state of a run, in host memory. It lets the run move to another processor.
struct Checkpoint {
    std::vector<double> tallies;
    std::vector<Mrg32k3a> states;
    std::vector<Estimate> estimates;
    std::vector<unsigned long long> wallHits; ///< See Workspace::wallHits.
    unsigned long long lost = 0;
    std::vector<SharedTally> shared; ///< Empty unless the method shares tallies.

    /// Before the first ray.
    static Checkpoint blank(const Task& task, const Progress& progress = {});
    static double bytes(const Task& task);
};

class Caster {
public:
    virtual ~Caster() = default;

    /// Needed before the first batch.
    virtual void load(Checkpoint checkpoint) = 0;
    [[nodiscard]] virtual Checkpoint save() const = 0;
    virtual void retune(const Execution& execution) = 0;

    /// Returns the seconds spent, without set-up.
    virtual double cast(const Batch& batch) = 0;

    [[nodiscard]] virtual std::span<const Estimate> estimates() const = 0;
    [[nodiscard]] virtual std::vector<unsigned long long> wallHits() const = 0;
    [[nodiscard]] virtual unsigned long long lost() const = 0;
    [[nodiscard]] virtual std::vector<SharedTally> sharedTallies() const = 0;
    /// Of a launch for all the emitters.
    [[nodiscard]] virtual LaunchShape launchShape() const = 0;
};

std::unique_ptr<Caster> makeCpuCaster(const Task& task, const Execution& execution);
std::unique_ptr<Caster> makeCudaCaster(const Task& task, const Execution& execution);
std::unique_ptr<Caster> makeCaster(Processor processor, const Task& task, const Execution& execution);

/// The blocks of a launch, which has a warp for each emitter.
LaunchShape shapeOfLaunch(const Task& task, Block block);

/// Calls `use` with one part of the batch after another, each of at most so many emitters.
template <typename Use>
void forEachPart(const Batch& batch, int emitters, const Use& use) {
    for (Batch part = batch; part.firstEmitter < batch.endEmitter; part.firstEmitter = part.endEmitter) {
        part.endEmitter = std::min(part.firstEmitter + emitters, batch.endEmitter);
        use(part);
    }
}

/// Calls `launch` with the whole batch, or else, to be slow on purpose, with one emitter of it after another.
template <typename Start>
void forEachLaunch(const Method& method, const Batch& batch, const Start& launch) {
    if (method.mistake != Mistake::LaunchPerNode)
        return launch(batch);
    forEachPart(batch, 1, launch);
}

/// Calls `use.operator()<Real, Random>()` with the method's choices turned into template arguments.
template <typename Use>
auto withArithmetic(const Method& method, const Use& use) {
    const bool single = method.precision == Precision::Single;
    if (method.generator == Generator::Philox)
        return single ? use.template operator()<float, Philox>() : use.template operator()<double, Philox>();
    return single ? use.template operator()<float, Mrg32k3a>() : use.template operator()<double, Mrg32k3a>();
}

} // namespace warpfield::rays
