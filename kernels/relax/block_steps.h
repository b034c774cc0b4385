// What the threads of a block do between two barriers, in the kernels that the CPU emulates too.
#pragma once

#include "kernels/relax/rules.h"

namespace warpfield::relax {

/// A block's copy of its points, with a halo of one point around them. It takes the plate's own indices.
template <typename Real>
struct SharedTile {
    Real* points;
    int firstColumn;
    int firstRow;
    Block block;

    [[nodiscard]] WARPFIELD_HD static int size(Block block) { return (block.x + 2) * (block.y + 2); }

    WARPFIELD_HD Real& operator()(int i, int j) const {
        return points[(j - firstRow + 1) * (block.x + 2) + i - firstColumn + 1];
    }

    /// There are more points than threads, so some threads fetch more than one.
    WARPFIELD_HD void fetch(const Grid<Real>& from, int threadX, int threadY) const {
        for (int j = firstRow - 1 + threadY; j <= firstRow + block.y && j <= from.ny; j += block.y)
            for (int i = firstColumn - 1 + threadX; i <= firstColumn + block.x && i <= from.nx; i += block.x)
                (*this)(i, j) = from(i, j);
    }
};

/// A kernel that does many sweeps bounces between the two fields, and must end in `to`. After an even number
/// of sweeps that takes one more step, which only copies.
template <typename Rule>
struct Bounce {
    Rule rule;
    Grid<typename Rule::Real> from, to;
    int sweeps;

    [[nodiscard]] WARPFIELD_HD int steps() const { return sweeps | 1; }

    WARPFIELD_HD void operator()(int step, int i, int j) const {
        if (step < sweeps)
            sweepPoint(rule, step % 2 == 0 ? from : to, step % 2 == 0 ? to : from, i, j);
        else if (rule.isFree(i, j))
            to(i, j) = from(i, j);
    }
};

/// The sweeps in a launch of the kernel that has only a block barrier.
constexpr int fusedSweeps = 16;

} // namespace warpfield::relax
