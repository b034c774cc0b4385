// The GPU's process. A request is a GpuCommand and its values. Arrays travel through the shared file, each at
// a place of its own.
#pragma once

#include <cstddef>

namespace warpfield {

inline constexpr auto gpuRole = "gpu";

enum class GpuCommand {
    Load,       ///< The GPU's number, the PTX, the launch without its bytes, and an ArgumentPlace for each.
    Run,        ///< The count and the mode. Answers with seconds.
    Read,       ///< The argument's number.
    TimeLaunch, ///< Answers with seconds.
    TimeCopy,   ///< The bytes. Answers with seconds.
};

struct ArgumentPlace {
    std::size_t offset = 0;
    std::size_t bytes = 0;
};

[[noreturn]] void serveGpu();

} // namespace warpfield
