// How many sweeps of a plate fit into a launch.
#pragma once

#include "kernels/launch_time.h"

namespace warpfield::relax {

/// The multiply-adds of one update of the 9-point stencil.
constexpr int operationsPerPoint(bool weighted) {
    return weighted ? 9 : 5;
}

class Forecast {
public:
    Forecast(const Card& card, double points, Precision precision, bool weighted) {
        const double valueBytes = precision == Precision::Single ? sizeof(float) : sizeof(double);
        const double pointBytes = 2 * valueBytes + (weighted ? sizeof(int) : 0);
        const double fieldBytes = 2 * points * valueBytes;
        leastTripCycles_ =
            fieldBytes > card.cacheBytes ? fieldBytes / card.bytesPerSecond * card.cyclesPerSecond() : 0;
        tripSeconds_ = secondsToMove(card, points * pointBytes);
        sweepSeconds_ = secondsToCompute(card, points * operationsPerPoint(weighted), precision);
        startSeconds_ = secondsToStartBlocks(card, points);
    }

    /// The most sweeps of a launch that takes the plate through memory once. With 0 even one is too long.
    [[nodiscard]] int sweepsOnChip() const {
        return whole((longestLaunchSeconds - tripSeconds_) / sweepSeconds_);
    }
    /// The same if each sweep takes it through memory, with a thread for each point.
    [[nodiscard]] int sweepsInMemory(Block block) const {
        return whole(longestLaunchSeconds / secondsInMemory(block));
    }

    [[nodiscard]] double secondsOnChip(int sweeps) const { return tripSeconds_ + sweeps * sweepSeconds_; }
    /// Of one sweep with a thread for each point.
    [[nodiscard]] double secondsInMemory(Block block) const {
        return std::max(slowdownOf(block) * secondsOnChip(1), startSeconds_ / block.threads());
    }

    /// No pass is quicker than this, however little it computes. It is 0 for a plate that fits in the cache.
    [[nodiscard]] double leastTripCycles() const { return leastTripCycles_; }

private:
    static int whole(double sweeps) { return static_cast<int>(std::clamp(sweeps, 0.0, 1e9)); }

    double leastTripCycles_;
    double tripSeconds_;  ///< To read and write the plate.
    double sweepSeconds_; ///< For the arithmetic of one sweep.
    double startSeconds_; ///< To start a block for every point.
};

} // namespace warpfield::relax
