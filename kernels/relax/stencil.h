// The physics of relaxation. Every kernel, on the CPU and on the GPU, gets its arithmetic from here.
//
// A Jacobi sweep replaces each inner point by a weighted mean of its neighbours:
//
//              1  4  1                  .  1  .
//     0.05 ×   4  .  4       0.25 ×     1  .  1
//              1  4  1                  .  1  .
//
// The first and last rows of weights are alike, so each row is summed once and lends that sum to the row
// above and to the row below. That leaves five operations a point. Their order is fixed, and so are the bits.
#pragma once

#include "kernels/portable.h"
#include "kernels/relax/choices.h"

#include <cstddef>

namespace warpfield::relax {

/// A view of nx × ny points whose rows lie `pitch` values apart. Row 0 is the bottom edge.
template <typename Real>
struct Grid {
    Real* points = nullptr;
    int nx = 0;
    int ny = 0;
    int pitch = 0;

    [[nodiscard]] WARPFIELD_HD Real* row(int j) const {
        return points + static_cast<std::ptrdiff_t>(j) * pitch;
    }
    WARPFIELD_HD Real& operator()(int i, int j) const { return row(j)[i]; }

    [[nodiscard]] WARPFIELD_HD bool innerColumn(int i) const { return i > 0 && i < nx - 1; }
    [[nodiscard]] WARPFIELD_HD bool innerRow(int j) const { return j > 0 && j < ny - 1; }
    [[nodiscard]] WARPFIELD_HD bool inner(int i, int j) const { return innerColumn(i) && innerRow(j); }
};

/// Sweeps one column of a plate that arrives row by row. `Value` is `Real`, or a SIMD vector of it.
template <Stencil Shape, typename Real, typename Value = Real>
struct Column {
    Value lent{};    ///< What the newest row lends to the row above it.
    Value partial{}; ///< The newest row's own sum, which lacks only the row above.

    /// What a row lends to its neighbours, from its middle point and the sum of the two at its sides.
    WARPFIELD_HD static Value lend(const Value& centre, const Value& sides) {
        if constexpr (Shape == Stencil::NinePoint)
            return mulAdd(Real{4}, centre, sides);
        else
            return centre;
    }

    /// The new value of the newest row, given what the row above it lends.
    [[nodiscard]] WARPFIELD_HD Value finish(const Value& above) const {
        return static_cast<Real>(Shape == Stencil::NinePoint ? 0.05 : 0.25) * (partial + above);
    }

    /// Takes the next row, and returns the new value of the row below it.
    WARPFIELD_HD Value feed(const Value& left, const Value& centre, const Value& right) {
        const Value sides = left + right;
        const Value lends = lend(centre, sides);
        const Value below = finish(lends);
        if constexpr (Shape == Stencil::NinePoint)
            partial = mulAdd(Real{4}, sides, lent);
        else
            partial = sides + lent;
        lent = lends;
        return below;
    }
};

/// The value that one sweep gives to the inner point (i, j).
template <Stencil Shape, typename Real>
WARPFIELD_HD Real relaxed(const Grid<Real>& u, int i, int j) {
    Column<Shape, Real> column;
    column.feed(u(i - 1, j - 1), u(i, j - 1), u(i + 1, j - 1));
    column.feed(u(i - 1, j), u(i, j), u(i + 1, j));
    return column.feed(u(i - 1, j + 1), u(i, j + 1), u(i + 1, j + 1));
}

/// All that one thread of the `simple` kernel does.
template <Stencil Shape, typename Real>
WARPFIELD_HD void sweepPoint(const Grid<Real>& from, const Grid<Real>& to, int i, int j) {
    if (from.inner(i, j))
        to(i, j) = relaxed<Shape>(from, i, j);
}

/// An exact solution of the form X(x)·Y(y), tabulated along each axis. Both are null if there is none.
template <typename Real>
struct Exact {
    const Real* alongX = nullptr;
    const Real* alongY = nullptr;

    [[nodiscard]] WARPFIELD_HD bool known() const { return alongX != nullptr; }
    WARPFIELD_HD Real operator()(int i, int j) const { return alongX[i] * alongY[j]; }
};

/// The largest absolute values over the inner points.
struct Norms {
    double update = 0;   ///< The change that the last sweep made.
    double residual = 0; ///< The imbalance of the discrete equations, over their diagonal.
    double error = 0;    ///< The distance from the exact solution.

    bool operator==(const Norms&) const = default;
};

WARPFIELD_HD Norms largest(const Norms& a, const Norms& b) {
    return {std::fmax(a.update, b.update), std::fmax(a.residual, b.residual), std::fmax(a.error, b.error)};
}

/// For Jacobi the residual of a point is the change that the next sweep will make there.
template <Stencil Shape, typename Real>
WARPFIELD_HD Norms normsAt(const Grid<Real>& now, const Grid<Real>& before, const Exact<Real>& exact, int i,
                           int j) {
    return {std::abs(now(i, j) - before(i, j)), std::abs(relaxed<Shape>(now, i, j) - now(i, j)),
            exact.known() ? std::abs(now(i, j) - exact(i, j)) : 0};
}

} // namespace warpfield::relax
