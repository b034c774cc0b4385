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

} // namespace warpfield::rays
