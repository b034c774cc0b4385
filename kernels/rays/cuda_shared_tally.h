#pragma once

#include "kernels/rays/method.h"
#include "kernels/rays/shared_tally.h"

namespace warpfield::rays {

/// The two kernels of shared_tally.cu, loaded. The first takes a warp an emitter, the second a thread.
struct SharedTallyKernels {
    void (*cast)(Workspace, Sharing, Batch) = nullptr;
    void (*summarise)(Workspace, Sharing, Batch) = nullptr;
};

SharedTallyKernels sharedTallyKernels(const Method& method);

template <typename Sequence>
struct Pauses;

template <typename Real, typename Random>
using PausingSharedTallyKernel = void (*)(Workspace, Sharing, Batch, Pauses<RaySequence<Real, Random>>);

/// It takes the place of `cast` for long rays, in batches of one round. It is loaded.
template <typename Real, typename Random>
PausingSharedTallyKernel<Real, Random> pausingSharedTallyKernel();

} // namespace warpfield::rays
