// A conductor's equations as the finest level of multigrid: five points, in single precision.
//
// It need only be near them, and its leaks may lag a little behind. That costs a cycle or two, but cannot
// change the answer, since the residual is always taken from the equations themselves.
#pragma once

#include "kernels/relax/multigrid/levels.h"

namespace warpfield::conduction {

using relax::Grid;

struct Level {
    /// Every region has a leak, so no link is mere rounding.
    static constexpr double weakestLink = 0;

    Grid<float> east, north, leak;
    Grid<float> inverse; ///< Of the sum of a point's links and its leak; 0 if it has no equation.

    [[nodiscard]] WARPFIELD_HD int nx() const { return leak.nx; }
    [[nodiscard]] WARPFIELD_HD int ny() const { return leak.ny; }
    [[nodiscard]] WARPFIELD_HD bool active(int i, int j) const { return inverse(i, j) != 0; }

    /// Differences keep their digits inside a good conductor, where z is nearly even.
    [[nodiscard]] WARPFIELD_HD float apply(const Grid<float>& z, int i, int j) const {
        const float own = z(i, j);
        return leak(i, j) * own +
               ((east(i - 1, j) * (own - z(i - 1, j)) + east(i, j) * (own - z(i + 1, j))) +
                (north(i, j - 1) * (own - z(i, j - 1)) + north(i, j) * (own - z(i, j + 1))));
    }

    [[nodiscard]] WARPFIELD_HD float solved(const Grid<float>& z, float rhs, int i, int j) const {
        return z(i, j) + inverse(i, j) * (rhs - apply(z, i, j));
    }

    [[nodiscard]] WARPFIELD_HD relax::multigrid::PointStencil stencilAt(int i, int j) const {
        relax::multigrid::PointStencil row;
        if (!active(i, j))
            return row;
        row(0, 0) = leak(i, j);
        const auto link = [&](int di, int dj, double conductance) {
            row(0, 0) += conductance;
            row(di, dj) = active(i + di, j + dj) ? -conductance : 0;
        };
        link(-1, 0, east(i - 1, j));
        link(1, 0, east(i, j));
        link(0, -1, north(i, j - 1));
        link(0, 1, north(i, j));
        return row;
    }
};

} // namespace warpfield::conduction
