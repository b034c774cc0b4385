// How long a GPU will take over some work, from its description alone, so that even a first launch is short.
#pragma once

#include "kernels/card.h"
#include "kernels/portable.h"

#include <algorithm>
#include <cstdint>

namespace warpfield {

/// A GPU that drives a screen cannot draw during a launch, so none is planned to last longer than this.
constexpr double longestLaunchSeconds = 0.05;
/// What a forecast expects of a card's peak rates.
constexpr double shareOfPeak = 0.5;

inline double secondsToMove(const Card& card, double bytes) {
    return bytes / (shareOfPeak * card.bytesPerSecond);
}

inline double secondsToCompute(const Card& card, double multiplyAdds, Precision precision) {
    return 2 * multiplyAdds / (shareOfPeak * card.flopsPerSecond(precision));
}

/// How many times longer a kernel with a thread for each point takes in these blocks than in good ones.
inline double slowdownOf(Block block) {
    constexpr int fewestLanes = 4 * warpLanes; // A smaller block takes as long to start.
    constexpr int sectorValues = 8;            // A narrower block fetches values that it does not use.
    const int lanes = std::max(roundUp(block.threads(), warpLanes), fewestLanes);
    return std::max(1.0 * lanes / block.threads(), 1.0 * sectorValues / block.x);
}

/// For a thread each in loops over a grid. It allows for the costliest of their bodies, and so cuts the
/// others shorter than they need be. A launch still has millions of points, so that costs no time.
inline double secondsPerLoopPoint(const Card& card, Block block) {
    constexpr double mostBytes = 256;
    constexpr double mostMultiplyAdds = 256;
    return slowdownOf(block) *
           (secondsToMove(card, mostBytes) + secondsToCompute(card, mostMultiplyAdds, Precision::Double));
}

/// Shares `pieces` of work, such as blocks or rows, evenly among as few launches as keep each one short.
/// Calls `launch(first, count)` for each.
template <typename Start>
void inShortLaunches(std::int64_t pieces, double secondsEach, const Start& launch) {
    constexpr double mostBlocks = 1 << 30;
    const auto most =
        static_cast<std::int64_t>(std::clamp(longestLaunchSeconds / secondsEach, 1.0, mostBlocks));
    for (std::int64_t first = 0, launches = divideUp(pieces, most); launches > 0; --launches) {
        const std::int64_t count = divideUp(pieces - first, launches);
        launch(static_cast<unsigned>(first), static_cast<unsigned>(count));
        first += count;
    }
}

} // namespace warpfield
