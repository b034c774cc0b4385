// Where the strips kernel keeps things: its blocks on the plate, and its rows in shared memory.
#pragma once

#include "kernels/relax/cuda_pass.cuh"
#include "kernels/relax/tiling.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
namespace warpfield::relax::strips {

/// 4 sweeps × 2 sums × 64 bytes take half of a thread's registers. In double precision that leaves too few
/// for a pattern.
template <typename Rule>
constexpr int sweepsPerStage = Rule::weighted && sizeof(typename Rule::Real) == sizeof(double) ? 3 : 4;
constexpr int lanePackets = 4;
constexpr int beatRows = 2;
constexpr int inboxSlots = 4; ///< One is read while the loads into the others are under way.

template <typename Real>
constexpr int laneColumns = lanePackets* Packet<Real>::size;
template <typename Real>
constexpr int stripColumns = laneColumns<Real>* warpLanes;

/// The beats from the start of a row's load until it has passed `passed` stages. A late stage takes two.
WARPFIELD_HD constexpr int beatsThrough(int passed, int stages) {
    return inboxSlots - 1 + passed + std::max(passed - stages / 2, 0);
}

/// Shares a plate among blocks. The strips at its two sides are slower, so they may be cut shorter.
struct Layout {
    Tiling strips;
    int innerStrips = 0;
    int innerHeight = 0;
    int sideHeight = 0;
    int sideBlocks = 0;
    int blocks = 0;
    int copiedPatterns = 0;
    bool innerPatternsCopied = true; ///< If not, all strips run the loop of those at the sides.

    struct Piece {
        int strip;
        bool side;
        int firstRow;
        int height;
    };

    [[nodiscard]] WARPFIELD_HD Piece piece(int block) const {
        if (block < sideBlocks) {
            const int sides = strips.count() - innerStrips;
            return {block % sides * (innerStrips + 1), true, block / sides * sideHeight, sideHeight};
        }
        const int inner = block - sideBlocks;
        return {inner % innerStrips + 1, false, inner / innerStrips * innerHeight, innerHeight};
    }
};

/// One row of a strip. The order and the padding keep both ways of access free of bank conflicts.
template <typename Real>
struct SharedRow {
    static constexpr int size = Packet<Real>::size;
    Packet<Real> packets[lanePackets][warpLanes + 2];

    /// The point in `column`, moved on by a whole number of lanes.
    __device__ Real& at(unsigned column, int lanes) {
        return packets[column / size % lanePackets][column / laneColumns<Real> + lanes].values[column % size];
    }

    __device__ void read(int lane, Real (&points)[laneColumns<Real>]) const {
        WARPFIELD_UNROLL
        for (int p = 0; p < lanePackets; ++p)
            reinterpret_cast<Packet<Real>*>(points)[p] = packets[p][lane];
    }

    __device__ void write(int lane, const Real (&points)[laneColumns<Real>]) {
        WARPFIELD_UNROLL
        for (int p = 0; p < lanePackets; ++p)
            packets[p][lane] = reinterpret_cast<const Packet<Real>*>(points)[p];
    }
};

template <typename Real, int Stages>
struct SharedRows {
    using Slot = SharedRow<Real>[beatRows];
    /// The inbox, then two slots after each stage: one is written while the other is read.
    Slot slots[inboxSlots + 2 * Stages];
    SharedRow<Real> bottomEdge;
    SharedRow<Real> topEdge;

    __device__ Slot& inbox(int beat) { return slots[beat & (inboxSlots - 1)]; }
    __device__ Slot& after(int stage, int beat) { return slots[inboxSlots + 2 * stage + (beat & 1)]; }
    /// What the load three beats ago, or the stage before at the last beat, has left for `stage`.
    __device__ Slot& before(int stage, int beat) {
        return stage == 0 ? inbox(beat + 1) : after(stage - 1, beat + 1);
    }
};

/// A load from global memory queues behind the rows that are on their way, even if it hits the cache. So the
/// numbers of the patterns travel with the rows, and the commonest patterns are copied to just after them.
struct alignas(128) SharedNumbers {
    static constexpr int rows = 64; ///< No fewer than are in the line at one time.
    int ring[rows][warpLanes];
};

template <typename Rule, int Stages>
struct SharedMemory {
    SharedRows<typename Rule::Real, Stages> rows;
    SharedNumbers numbers; ///< Not there under a PlainRule.

    static constexpr int bytes() { return Rule::weighted ? sizeof(SharedMemory) : sizeof(rows); }
};

} // namespace warpfield::relax::strips
// NOLINTEND(modernize-avoid-c-arrays)
