#include "kernels/lab/occupancy.h"

#include "kernels/portable.h"

#include <algorithm>
#include <limits>

namespace warpfield::lab {
namespace {

constexpr int unlimitedBlocks = std::numeric_limits<int>::max();

/// Each quarter of a multiprocessor has registers of its own, and gives them to a warp 256 at a time.
int blocksByRegisters(int threadRegisters, int blockWarps) {
    constexpr int quarters = 4;
    constexpr int quarterRegisters = 16'384;
    constexpr int unit = 256;
    const int warpRegisters = roundUp(threadRegisters * warpLanes, unit);
    return warpRegisters == 0 ? unlimitedBlocks : quarterRegisters / warpRegisters * quarters / blockWarps;
}

/// From compute capability 8.0 on, CUDA takes 1 KiB of each block's shared memory for itself.
int blocksBySharedMemory(const Card& card, int bytes) {
    const int reserved = card.capability >= 80 ? 1024 : 0;
    const int unit = card.capability >= 80 ? 128 : 256;
    const int taken = roundUp(bytes + reserved, unit);
    return taken == 0 ? unlimitedBlocks : card.sharedBytes / taken;
}

} // namespace

Occupancy occupancyOn(const Card& card, const KernelResources& kernel, int blockThreads,
                      int dynamicSharedBytes) {
    const int warps = divideUp(std::max(blockThreads, 1), warpLanes);
    const int sharedBytes = kernel.sharedBytes + dynamicSharedBytes;
    using Limit = std::pair<int, const char*>;
    const auto [blocks, limit] =
        std::min({Limit{blockThreads > maxBlockThreads ? 0 : card.mostWarps / warps, "warp slots"},
                  Limit{blocksByRegisters(kernel.registers, warps), "registers"},
                  Limit{blocksBySharedMemory(card, sharedBytes), "shared memory"},
                  Limit{card.mostBlocks, "block slots"}},
                 [](const Limit& a, const Limit& b) { return a.first < b.first; });
    return {.registers = kernel.registers,
            .localBytes = kernel.localBytes,
            .sharedBytes = sharedBytes,
            .residentBlocks = blocks,
            .residentWarps = blocks * warps,
            .mostWarps = card.mostWarps,
            .limit = limit};
}

} // namespace warpfield::lab
