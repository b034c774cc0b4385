// Finds races from the rule, not from the schedule: two threads touch one byte, one of them writes, they are
// not both atomic, and no barrier that both passed lies between.
//
// Each word of an array remembers its last write and two of its reads, in the manner of FastTrack (Flanagan
// and Freund, 2009). Two reads are enough, if they are the two that lie furthest apart.
#pragma once

#include "kernels/simt/ordering.h"
#include "kernels/simt/trace.h"

#include <vector>

namespace warpfield::simt {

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
