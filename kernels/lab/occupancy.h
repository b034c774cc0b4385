// What a kernel takes of a multiprocessor, and so how many of its warps fit there at once.
#pragma once

#include "kernels/launch_shape.h"

namespace warpfield::lab {

struct Occupancy {
    int registers = 0;   ///< For each thread.
    int localBytes = 0;  ///< For each thread: what did not fit in its registers.
    int sharedBytes = 0; ///< For each block, static and dynamic.
    int residentBlocks = 0;
    int residentWarps = 0;
    int mostWarps = 0;
    std::string limit; ///< What keeps the next block out, such as "registers".

    [[nodiscard]] double fraction() const { return static_cast<double>(residentWarps) / mostWarps; }
};

/// Asks CUDA. The launch must be one of the GPU's.
Occupancy occupancyOf(const LaunchShape& launch);

} // namespace warpfield::lab
