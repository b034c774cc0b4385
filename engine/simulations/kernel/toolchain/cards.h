// Cards that people own, and how many of a kernel's warps fit on one of their multiprocessors.
#pragma once

#include "kernels/lab/occupancy.h"

#include <span>
#include <string_view>

namespace warpfield {

/// The maker's figures, at the boost clock. None of them is measured.
struct Card {
    const char* key;  ///< As flags and scenes spell it: "rtx-3060".
    const char* name; ///< "GeForce RTX 3060".
    int capability;   ///< The compute capability without its point: 86.
    int multiprocessors;
    int mostWarps;   ///< On one multiprocessor.
    int mostBlocks;  ///< Likewise.
    int sharedBytes; ///< Likewise.
    double bytesPerSecond;
    double singleFlopsPerSecond;
    double doubleFlopsPerSecond;
};

std::span<const Card> cards();
/// Throws InputError if there is none with this key.
const Card& cardNamed(std::string_view key);

/// What the assembler gives a kernel.
struct KernelResources {
    int registers = 0;   ///< For each thread.
    int sharedBytes = 0; ///< For each block, without dynamic shared memory.
    int localBytes = 0;  ///< For each thread: arrays and values that did not fit in its registers.

    bool operator==(const KernelResources&) const = default;
};

/// Its `limit` is "warp slots", "block slots", "registers" or "shared memory". If not even one block fits,
/// it has no resident blocks.
lab::Occupancy occupancyOn(const Card& card, const KernelResources& kernel, int blockThreads,
                           int dynamicSharedBytes = 0);

} // namespace warpfield
