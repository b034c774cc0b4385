// The ways in which a struct that owns arrays can reach a kernel.
#pragma once

#include "kernels/execution.h"

namespace warpfield::demos {

enum class Memory {
    DeepCopy,    ///< Each array is copied by hand, and the struct's pointers are redirected.
    Managed,     ///< One address serves both processors, and pages move when they are missed.
    Prefetch,    ///< The same, but the pages are sent ahead.
    ShallowCopy, ///< Only the struct is copied, so its pointers still point into the host's memory.
};

/// The arrays have three dimensions, so a block is 8 threads deep, as far as CUDA's limit allows.
inline int blockDepth(Block block) {
    return block.threads() <= maxBlockThreads / 8 ? 8 : maxBlockThreads / block.threads();
}

} // namespace warpfield::demos
