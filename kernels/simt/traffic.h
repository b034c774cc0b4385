// What one request costs: its sectors in global memory, or its bank conflicts in shared memory.
#pragma once

#include "kernels/simt/shadow.h"

#include <algorithm>

namespace warpfield::simt {

/// The piece of 2^`shift` bytes that each lane touches, and the least and the greatest of them.
struct Pieces {
    Lanes<std::uint32_t> ofLane;
    std::uint32_t least;
    std::uint32_t greatest;

    Pieces(const Lanes<std::uint32_t>& offsets, int shift) {
        std::uint32_t low = ~0U;
        std::uint32_t high = 0;
        for (const std::uint32_t offset : offsets) {
            low = offset < low ? offset : low;
            high = offset > high ? offset : high;
        }
        least = low >> shift;
        greatest = high >> shift;
        for (int lane = 0; lane < warpLanes; ++lane)
            ofLane[lane] = offsets[lane] >> shift;
    }

    /// How many of the pieces differ in their five lowest bits.
    [[nodiscard]] int distinctModulo32() const {
        std::uint32_t touched = 0;
        for (const std::uint32_t piece : ofLane)
            touched |= 1U << piece % 32;
        return std::popcount(touched);
    }

    /// Calls `visit` once for each piece.
    template <typename Visit>
    void forEachDistinct(const Visit& visit) const {
        for (Mask rest = wholeWarp; rest != 0;) {
            const std::uint32_t piece = ofLane[firstLane(rest)];
            rest &= ~lanesWhere([&](int lane) { return ofLane[lane] == piece; });
            visit(piece);
        }
    }
};

/// The distinct 32-byte pieces that the lanes touch.
inline int sectorsOf(const WarpAccess& access) {
    const Pieces sectors(access.offsets, std::countr_zero(unsigned{sectorBytes}));
    if (const int atLeast = sectors.distinctModulo32();
        sectors.greatest - sectors.least < 32 || atLeast == warpLanes)
        return atLeast;
    int count = 0;
    sectors.forEachDistinct([&](std::uint32_t) { ++count; });
    return count;
}

/// A pass serves one word of each bank, to as many lanes as want it. Conflicts are the passes beyond the
/// fewest that could serve so many words. A value of several words takes neighbouring banks, as one.
inline int bankConflictsOf(const WarpAccess& access) {
    const auto width = static_cast<unsigned>(std::max(access.bytes, bankBytes));
    const unsigned banks = bankCount * bankBytes / width;
    const Pieces values(access.offsets, std::countr_zero(width));
    if (values.greatest - values.least < banks || values.distinctModulo32() == warpLanes)
        return 0;
    std::array<unsigned, bankCount> load{};
    unsigned distinct = 0;
    unsigned passes = 0;
    values.forEachDistinct([&](std::uint32_t value) {
        ++distinct;
        passes = std::max(passes, ++load[value & (banks - 1)]);
    });
    return static_cast<int>(passes - (distinct + banks - 1) / banks);
}

} // namespace warpfield::simt
