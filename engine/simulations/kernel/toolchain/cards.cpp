#include "engine/simulations/kernel/toolchain/cards.h"

#include "engine/core/text.h"
#include "kernels/portable.h"

#include <algorithm>
#include <array>
#include <limits>

namespace warpfield {
namespace {

// The A100 is the SXM model with 80 GB, and the H100 is the SXM model. GeForce cards and the T4 do double
// precision at a fixed share of single.
constexpr auto knownCards = std::to_array<Card>({
    {"gtx-1660", "GeForce GTX 1660", 75, 22, 32, 16, 64 << 10, 192e9, 5.03e12, 5.03e12 / 32},
    {"rtx-3060", "GeForce RTX 3060", 86, 28, 48, 16, 100 << 10, 360e9, 12.7e12, 12.7e12 / 64},
    {"rtx-4060", "GeForce RTX 4060", 89, 24, 48, 24, 100 << 10, 272e9, 15.1e12, 15.1e12 / 64},
    {"rtx-5060", "GeForce RTX 5060", 120, 30, 48, 24, 100 << 10, 448e9, 19.2e12, 19.2e12 / 64},
    {"t4", "T4", 75, 40, 32, 16, 64 << 10, 320e9, 8.1e12, 8.1e12 / 32},
    {"a100", "A100", 80, 108, 64, 32, 164 << 10, 2039e9, 19.5e12, 9.7e12},
    {"h100", "H100", 90, 132, 64, 32, 228 << 10, 3350e9, 67e12, 34e12},
});

constexpr int unlimitedBlocks = std::numeric_limits<int>::max();

/// Each quarter of a multiprocessor has registers of its own, and gives them to a warp 256 at a time.
int blocksByRegisters(int threadRegisters, int blockWarps) {
    constexpr int quarters = 4;
    constexpr int quarterRegisters = 16'384;
    constexpr int unit = 256;
    const int warpRegisters = divideUp(threadRegisters * warpLanes, unit) * unit;
    return warpRegisters == 0 ? unlimitedBlocks : quarterRegisters / warpRegisters * quarters / blockWarps;
}

/// From compute capability 8.0 on, CUDA takes 1 KiB of each block's shared memory for itself.
int blocksBySharedMemory(const Card& card, int bytes) {
    const int reserved = card.capability >= 80 ? 1024 : 0;
    const int unit = card.capability >= 80 ? 128 : 256;
    const int taken = divideUp(bytes + reserved, unit) * unit;
    return taken == 0 ? unlimitedBlocks : card.sharedBytes / taken;
}

} // namespace

std::span<const Card> cards() {
    return knownCards;
}

const Card& cardNamed(std::string_view key) {
    QStringList keys;
    for (const Card& card : knownCards) {
        if (card.key == key)
            return card;
        keys << card.key;
    }
    refuse(QString("There is no card %1. The cards are %2.")
               .arg(QString::fromUtf8(key.data(), std::ssize(key)), keys.join(", ")));
}

lab::Occupancy occupancyOn(const Card& card, const KernelResources& kernel, int blockThreads,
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

} // namespace warpfield
