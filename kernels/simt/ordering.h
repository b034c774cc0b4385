// The simulator's clock, which tells which accesses to memory are known to come before which.
#pragma once

#include "kernels/simt/lanes.h"

#include <vector>

namespace warpfield::simt {

/// When an access was made, by which thread of its block, and on which line. Later times compare greater.
using Stamp = std::uint64_t;

inline constexpr int stampLineBits = 14;
inline constexpr int stampThreadBits = 10;

constexpr int lineOf(Stamp stamp) {
    return static_cast<int>(stamp % (1 << stampLineBits));
}

constexpr int threadOf(Stamp stamp) {
    return static_cast<int>((stamp >> stampLineBits) % (1 << stampThreadBits));
}

/// Time moves on only at the start of a launch or a block, and at barriers, __syncwarp among them.
class Ordering {
public:
    /// How far an earlier access is from a thread's present one.
    enum Distance { Ordered, SameWarp, SameBlock, OtherBlock };

    void beginLaunch(std::int64_t firstBlock);
    void beginBlock();
    /// `live` has, for each warp, the lanes that pass.
    void passBarrier(const std::vector<Mask>& live, bool everyThread);
    void syncWarp(int warp, Mask lanes);

    [[nodiscard]] Stamp stamp(int thread, int line) const {
        return now_ | Stamp(thread) << stampLineBits | line;
    }
    [[nodiscard]] Stamp launchStart() const { return launchStart_; }
    [[nodiscard]] Stamp blockStart() const { return blockStart_; }
    [[nodiscard]] Stamp lastBarrier() const { return lastBarrier_; }
    /// The last barrier before which no thread had ended, or else the block's start.
    [[nodiscard]] Stamp passedByAll() const { return passedByAll_; }
    [[nodiscard]] std::int64_t blockOf(Stamp stamp) const;

    /// Whatever lies before `horizon` is over and done with.
    [[nodiscard]] Distance distance(Stamp earlier, int thread, Stamp horizon) const {
        if (earlier < blockStart_)
            return earlier < horizon ? Ordered : OtherBlock;
        const int other = threadOf(earlier);
        if (earlier < passed_[other] || other == thread)
            return Ordered;
        if (other / warpLanes != thread / warpLanes)
            return SameBlock;
        const bool synced = earlier < warpSynced_[thread / warpLanes] ||
                            (!laneSynced_.empty() && earlier < laneSynced_[thread][other % warpLanes]);
        return synced ? Ordered : SameWarp;
    }

private:
    /// Blocks that began at even steps of time, as all do in a kernel without barriers.
    struct BlockRun {
        Stamp start;
        Stamp step;
        std::int64_t block;
    };

    void tick();

    Stamp now_ = 0;
    Stamp launchStart_ = 0;
    Stamp blockStart_ = 0;
    Stamp lastBarrier_ = 0;
    Stamp passedByAll_ = 0;
    std::int64_t nextBlock_ = 0;
    std::vector<BlockRun> blockRuns_;
    std::array<Stamp, maxBlockThreads> passed_{}; ///< The last barrier that each thread passed.
    /// Each warp's last __syncwarp of all lanes.
    std::array<Stamp, maxBlockThreads / warpLanes> warpSynced_{};
    std::vector<Lanes<Stamp>> laneSynced_; ///< For each thread, how far it has seen each lane of its warp.
};

} // namespace warpfield::simt
