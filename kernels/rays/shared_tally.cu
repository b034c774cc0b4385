// Rays into shared tallies on the GPU. A warp takes one emitter, so its 32 lanes all add to the same number.
#include "kernels/cuda/handles.h"
#include "kernels/rays/caster.h"
#include "kernels/rays/cuda_pauses.cuh"
#include "kernels/rays/cuda_shared_tally.h"

namespace warpfield::rays {
namespace {

__device__ void addToTally(SharedTally& tally, double gathered, Mistake mistake) {
    if (mistake == Mistake::NoAtomics) {
        // WRONG: the lanes all read the same old total, and then the last write wins.
        volatile double& total = tally.total;
        total = total + gathered;
    } else if (mistake == Mistake::SingleTallies) {
        // WRONG on a long run: once the total is large, 24 bits cannot hold what one ray adds to it.
        atomicAdd(&tally.singleTotal, static_cast<float>(gathered));
    } else {
        atomicAdd(&tally.total, gathered);
    }
}

template <typename Real, typename Random>
__global__
__launch_bounds__(maxBlockThreads) void castIntoSharedTally(const __grid_constant__ Workspace space,
                                                            Sharing sharing, Batch batch) {
    const auto thread = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int emitter = batch.firstEmitter + thread / warpLanes;
    const int sequence = thread % warpLanes;
    if (emitter >= batch.endEmitter)
        return;
    const std::int64_t before = space.estimates[emitter].rays;
    for (auto ray = raysOfSequence(before, sequence);
         ray < raysOfSequence(batch.raysAfterLaunch(before), sequence); ++ray) {
        const double gathered = castOneRay<Real, Random>(space, sharing, emitter, sequence, ray);
        addToTally(sharing.tallies[emitter], gathered, sharing.mistake);
    }
}

/// The same for one round of rays that may outlast a launch. The lanes still reach the tally together.
template <typename Real, typename Random>
__global__
__launch_bounds__(maxBlockThreads) void castRoundWithPauses(const __grid_constant__ Workspace space,
                                                            Sharing sharing, Batch batch,
                                                            Pauses<RaySequence<Real, Random>> pauses) {
    const auto thread = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int emitter = batch.firstEmitter + thread / warpLanes;
    const int sequence = thread % warpLanes;
    if (emitter >= batch.endEmitter)
        return;
    const std::int64_t before = space.estimates[emitter].rays;
    const std::int64_t ray = raysOfSequence(before, sequence);
    const bool hasRay = ray < raysOfSequence(batch.raysAfterLaunch(before), sequence);
    RaySequence<Real, Random> rays = openOneRay<Real, Random>(space, sharing, emitter, sequence, ray);
    bool flying = false;
    if (!pauses.resuming)
        flying = hasRay && rays.takeOff();
    else if (!pauses.resume(thread, rays, flying))
        return;
    while (__any_sync(wholeWarp, flying)) {
        if (flying) {
            while (rays.fly()) {
            }
            flying = rays.takeOff();
        }
        if (pauses.timeIsUp())
            return pauses.pause(thread, rays, flying);
    }
    if (hasRay)
        addToTally(sharing.tallies[emitter], closeOneRay(space, rays, emitter, sequence), sharing.mistake);
}

__global__ void summariseSharedTallies(const __grid_constant__ Workspace space, Sharing sharing,
                                       Batch batch) {
    const int emitter = batch.firstEmitter + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (emitter < batch.endEmitter)
        summariseShared(space, sharing, batch, emitter);
}

} // namespace

SharedTallyKernels sharedTallyKernels(const Method& method) {
    const SharedTallyKernels kernels{
        withArithmetic(method,
                       [&]<typename Real, typename Random>() { return &castIntoSharedTally<Real, Random>; }),
        summariseSharedTallies};
    cuda::load(kernels.cast);
    cuda::load(kernels.summarise);
    return kernels;
}

template <typename Real, typename Random>
PausingSharedTallyKernel<Real, Random> pausingSharedTallyKernel() {
    cuda::load(castRoundWithPauses<Real, Random>);
    return castRoundWithPauses<Real, Random>;
}

template PausingSharedTallyKernel<float, Philox> pausingSharedTallyKernel<float, Philox>();
template PausingSharedTallyKernel<float, Mrg32k3a> pausingSharedTallyKernel<float, Mrg32k3a>();
template PausingSharedTallyKernel<double, Philox> pausingSharedTallyKernel<double, Philox>();
template PausingSharedTallyKernel<double, Mrg32k3a> pausingSharedTallyKernel<double, Mrg32k3a>();

} // namespace warpfield::rays
