#pragma once

namespace warpfield::cuda {

/// Which GPU to use, counted round those that there are. Set it before any is asked for, on the one thread
/// that will use it.
inline int preferredGpu = 0;

} // namespace warpfield::cuda
