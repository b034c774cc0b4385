#pragma once

#include <atomic>

namespace warpfield::cuda {

/// Set once an error, such as a stray address or the display's watchdog, has spoilt the CUDA context. Nothing
/// on the GPU can be read or run after that, until the program ends.
inline std::atomic<bool> lost = false;

} // namespace warpfield::cuda
