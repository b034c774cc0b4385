// Finds races from the rule, not from the schedule: two threads touch one byte, one of them writes, they are
// not both atomic, and no barrier that both passed lies between.
//
// Each word of an array remembers its last write and two of its reads, in the manner of FastTrack (Flanagan
// and Freund, 2009). Two reads are enough, if they are the two that lie furthest apart.
#pragma once

#include "kernels/simt/lanes.h"
#include "kernels/simt/trace.h"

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

/// Which accesses are known to come before which. Time moves on only at the start of a block and at barriers.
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
    std::array<Stamp, maxBlockThreads / warpLanes>
        warpSynced_{};                     ///< Each warp's last __syncwarp of all lanes.
    std::vector<Lanes<Stamp>> laneSynced_; ///< For each thread, how far it has seen each lane of its warp.
};

/// One warp's access to one array, within its bounds.
struct WarpAccess {
    Access access = Access::Load;
    int bytes = 0;
    int firstThread = 0;
    int line = 0;
    Mask lanes = 0;
    Lanes<std::uint32_t> offsets; ///< The idle lanes have that of the first active one.
};

/// The history of one array.
class Shadow {
public:
    /// A lane has met an earlier access.
    struct Race {
        int lane;
        std::uint32_t offset;
        Stamp earlier;
        Access access; ///< The earlier one's kind.
    };

    Shadow() = default;
    /// A shared array begins anew with each block.
    Shadow(std::int64_t bytes, bool isShared) : bytes_(bytes), isShared_(isShared) {}

    /// Holds the access against the earlier ones, and remembers it.
    std::vector<Race> check(const WarpAccess& access, const Ordering& ordering);
    /// The lanes whose bytes have not been written. Each value of `valueBytes` may have gaps, as a struct
    /// has.
    [[nodiscard]] Mask unwritten(const WarpAccess& access, int valueBytes, const Ordering& ordering) const;
    /// Of this byte, by a store or an atomic. 0 if there is none.
    [[nodiscard]] Stamp lastWrite(std::int64_t offset, const Ordering& ordering) const;

private:
    /// Of the accesses of a kind that cannot race with each other: the latest, and the one furthest from it.
    struct Pair {
        Stamp latest = 0;
        Stamp furthest = 0;
    };

    struct Load {
        WarpAccess access;
        Stamp stamp; ///< Of lane 0.
    };

    /// No access before this time can race with a present one.
    [[nodiscard]] Stamp settled(const Ordering& ordering) const {
        return isShared_ ? ordering.passedByAll() : ordering.launchStart();
    }
    [[nodiscard]] Stamp horizon(const Ordering& ordering) const {
        return isShared_ ? ordering.blockStart() : ordering.launchStart();
    }
    void remember(std::vector<Pair>& pairs, const WarpAccess& access, Stamp stamp, const Ordering& ordering);
    template <typename Cell>
    void allocate(std::vector<Cell>& cells) const;
    void splitIntoBytes();
    template <typename Visit>
    void forEachCell(const WarpAccess& access, const Visit& visit) const;

    std::int64_t bytes_ = 0;
    bool isShared_ = false;
    int cellShift_ = 2; ///< A cell is a word, until something smaller is accessed.
    // Each is empty until it is needed.
    std::vector<Stamp> stores_;
    std::vector<Pair> loads_;
    std::vector<Pair> atomics_;
    std::array<Stamp, 3> latest_{}; ///< Of each kind of access, anywhere in the array.
    /// Loads go into the cells only once a write may meet them. Most are settled by a barrier before that.
    std::vector<Load> recentLoads_;
};

} // namespace warpfield::simt
