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
/// For one point, in the costliest of the loops over a grid.
constexpr double mostLoopMultiplyAdds = 256;

inline double secondsToMove(const Card& card, double bytes) {
    return bytes / (shareOfPeak * card.bytesPerSecond);
}

inline double secondsToCompute(const Card& card, double multiplyAdds, Precision precision) {
    return 2 * multiplyAdds / (shareOfPeak * card.flopsPerSecond(precision));
}

/// A whole GPU starts about one block in a cycle.
inline double secondsToStartBlocks(const Card& card, double blocks) {
    return blocks / (shareOfPeak * card.cyclesPerSecond());
}

/// For managed memory that a kernel finds missing. The host answers each fault, and the bus idles meanwhile.
inline double secondsToPageIn(const Card& card, double bytes) {
    constexpr double shareOfBus = 0.125;
    return bytes / (shareOfBus * card.hostBytesPerSecond);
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
    return slowdownOf(block) *
           (secondsToMove(card, mostBytes) + secondsToCompute(card, mostLoopMultiplyAdds, Precision::Double));
}

/// For a thread that walks along a row and waits for memory at each point. No other thread can help it.
inline double secondsPerTurn(const Card& card) {
    constexpr double waitCycles = 3000;
    return (waitCycles + mostLoopMultiplyAdds * card.cyclesPerOperation(Precision::Double)) /
           card.cyclesPerSecond();
}

/// At least one, however long that takes.
inline int piecesInLaunch(double secondsEach) {
    return static_cast<int>(std::clamp(longestLaunchSeconds / secondsEach, 1.0, 1.0 * mostGridWidth));
}

/// Shares `pieces` of work, such as blocks or rows, evenly among as few launches as keep each one short.
/// Calls `launch(first, count)` for each, with a count of at most `mostPieces`.
template <typename Start>
void inShortLaunches(std::int64_t pieces, double secondsEach, const Start& launch,
                     int mostPieces = mostGridWidth) {
    const std::int64_t most = std::min(piecesInLaunch(secondsEach), mostPieces);
    for (std::int64_t first = 0, launches = divideUp(pieces, most); launches > 0; --launches) {
        const std::int64_t count = divideUp(pieces - first, launches);
        launch(static_cast<unsigned>(first), static_cast<unsigned>(count));
        first += count;
    }
}

} // namespace warpfield
