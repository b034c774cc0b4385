// The textbook way to tally: all threads of an emitter add each ray to one number.
//
// Warpfield's own kernel gives each thread a sum of its own, which needs no atomics and fixes the order of
// the additions. This way is here to show what can go wrong. The threads keep their own sums as well, so that
// what the rays carried can be held against what reached the shared tally.
#pragma once

#include "kernels/rays/tallies.h"

namespace warpfield::rays {

struct SharedTally {
    double total = 0;
    float singleTotal = 0;  ///< Takes the place of `total` with single-precision tallies.
    double carriedMean = 0; ///< What the mean would be, if nothing had been lost on the way into the tally.
};

/// Where a launch finds the shared tallies, one an emitter, and what it does wrong with them.
struct Sharing {
    SharedTally* tallies = nullptr;
    Mistake mistake = Mistake::None;
};

/// Readies the sequence's next ray, which has the number `ray`.
template <typename Real, typename Random>
WARPFIELD_HD RaySequence<Real, Random> openOneRay(const Workspace& space, const Sharing& sharing, int emitter,
                                                  int sequence, std::int64_t ray) {
    const std::uint32_t own = emitter * sequencesPerEmitter + sequence;
    // With one seed, every thread draws the very same numbers.
    const Random random = space.generator<Random>(
        own, sharing.mistake == Mistake::OneSeed ? 0 : space.partition.globalSequence(emitter, sequence));
    return RaySequence<Real, Random>(space.records, space.emitters[emitter], random, space.sampling, ray,
                                     ray + 1, 0);
}

/// Adds what the ray has gathered to the thread's own sum, and returns it.
template <typename Real, typename Random>
WARPFIELD_HD double closeOneRay(const Workspace& space, const RaySequence<Real, Random>& rays, int emitter,
                                int sequence) {
    const std::uint32_t own = emitter * sequencesPerEmitter + sequence;
    const double before = space.tallies[own];
    space.close(rays, emitter, sequence);
    space.tallies[own] += before;
    return rays.tally();
}

/// Casts that ray from start to end, and returns what it gathers.
template <typename Real, typename Random>
WARPFIELD_HD double castOneRay(const Workspace& space, const Sharing& sharing, int emitter, int sequence,
                               std::int64_t ray) {
    RaySequence<Real, Random> rays = openOneRay<Real, Random>(space, sharing, emitter, sequence, ray);
    while (rays.takeOff())
        while (rays.fly()) {
        }
    return closeOneRay(space, rays, emitter, sequence);
}

/// Ends a launch for one emitter. The mean now comes from the shared tally.
WARPFIELD_HD void summariseShared(const Workspace& space, const Sharing& sharing, const Batch& batch,
                                  int emitter) {
    space.summarise(batch, emitter);
    Estimate& estimate = space.estimates[emitter];
    SharedTally& tally = sharing.tallies[emitter];
    tally.carriedMean = estimate.mean;
    estimate.mean = (tally.total + tally.singleTotal) / static_cast<double>(estimate.rays);
}

} // namespace warpfield::rays
