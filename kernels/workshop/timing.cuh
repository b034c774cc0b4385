// The time of one kernel, between two events on the GPU's own clock.
#pragma once

#include "kernels/cuda/handles.h"

namespace warpfield::workshop {

/// The median seconds of what `enqueue` puts on the stream, after a warm-up. What `prepare` puts there before
/// each try is not counted. Slow work gets fewer tries, and very slow work only one.
double medianGpuSeconds(const cuda::Stream& stream, const std::function<void()>& prepare,
                        const std::function<void()>& enqueue);

} // namespace warpfield::workshop
