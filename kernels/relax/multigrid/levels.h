// The equations for a correction z, on the plate's own grid and on the coarser ones.
//
// A correction need only be roughly right, so all of this is in single precision, whatever the plate's is.
// z is 0 at a point that is held or insulates, and off the grid.
#pragma once

#include "kernels/relax/stencil.h"

#include <cstdint>

namespace warpfield::relax::multigrid {

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
/// One point's row of the matrix, by the offset of the neighbour. It is all 0 if the point has no equation.
struct PointStencil {
    double entries[3][3]{};

    WARPFIELD_HD double& operator()(int di, int dj) { return entries[dj + 1][di + 1]; }
    WARPFIELD_HD double operator()(int di, int dj) const { return entries[dj + 1][di + 1]; }
};
// NOLINTEND(modernize-avoid-c-arrays)

/// The plate's own equations, which take one byte a point.
struct FineLevel {
    /// Less than this is rounding: it marks a region that insulators cut off from every held point.
    static constexpr double weakestLink = 1e-5;

    Grid<std::uint8_t> twiceDiagonal; ///< Twice the sum of a point's links; 0 if it is not free.
    float straight = 4;
    float diagonal = 1;

    [[nodiscard]] WARPFIELD_HD int nx() const { return twiceDiagonal.nx; }
    [[nodiscard]] WARPFIELD_HD int ny() const { return twiceDiagonal.ny; }
    [[nodiscard]] WARPFIELD_HD bool active(int i, int j) const { return twiceDiagonal(i, j) != 0; }
    [[nodiscard]] WARPFIELD_HD float horizontal(int j) const { return linkAlong(j, ny()); }
    [[nodiscard]] WARPFIELD_HD float vertical(int i) const { return linkAlong(i, nx()); }
    /// Half as strong on an edge. A product, unlike a branch, lets a compiler vectorise the loops around it.
    [[nodiscard]] WARPFIELD_HD float linkAlong(int line, int lines) const {
        const int halves = 1 + static_cast<int>(line > 0) * static_cast<int>(line < lines - 1);
        return straight / 2 * static_cast<float>(halves);
    }

    template <typename Sum, typename Real>
    [[nodiscard]] WARPFIELD_HD Sum neighbours(const Grid<Real>& z, int i, int j) const {
        const auto pair = [&](int di, int dj) { return Sum{z(i - di, j - dj)} + Sum{z(i + di, j + dj)}; };
        return horizontal(j) * pair(1, 0) + vertical(i) * pair(0, 1) + diagonal * (pair(1, 1) + pair(1, -1));
    }

    /// The matrix times z, summed as `Sum`.
    template <typename Sum = float, typename Real>
    [[nodiscard]] WARPFIELD_HD Sum apply(const Grid<Real>& z, int i, int j) const {
        return Sum{0.5} * twiceDiagonal(i, j) * z(i, j) - neighbours<Sum>(z, i, j);
    }

    /// The value that satisfies the point's own equation.
    [[nodiscard]] WARPFIELD_HD float solved(const Grid<float>& z, float rhs, int i, int j) const {
        return (rhs + neighbours<float>(z, i, j)) / (0.5F * static_cast<float>(twiceDiagonal(i, j)));
    }

    [[nodiscard]] WARPFIELD_HD PointStencil stencilAt(int i, int j) const {
        PointStencil row;
        if (!active(i, j))
            return row;
        for (int dj = -1; dj <= 1; ++dj)
            for (int di = -1; di <= 1; ++di)
                if (active(i + di, j + dj))
                    row(di, dj) = -(dj == 0 ? horizontal(j) : di == 0 ? vertical(i) : diagonal);
        row(0, 0) = 0.5 * twiceDiagonal(i, j);
        return row;
    }
};

/// A network of conductances. Kept so, rather than as a matrix, rounding cannot make it leak.
struct CoarseLevel {
    Grid<float> east, north, northEast, northWest; ///< The other four links are the neighbours'.
    Grid<float> leak;                              ///< The link to the held points.
    Grid<float> inverse;                           ///< Of the sum of all nine; 0 if there is no equation.

    [[nodiscard]] WARPFIELD_HD int nx() const { return leak.nx; }
    [[nodiscard]] WARPFIELD_HD int ny() const { return leak.ny; }
    [[nodiscard]] WARPFIELD_HD bool active(int i, int j) const { return inverse(i, j) != 0; }

    [[nodiscard]] WARPFIELD_HD float link(int i, int j, int di, int dj) const {
        if (dj < 0 || (dj == 0 && di < 0))
            return (dj == 0 ? east : di == 0 ? north : di < 0 ? northEast : northWest)(i + di, j + dj);
        return (dj == 0 ? east : di == 0 ? north : di > 0 ? northEast : northWest)(i, j);
    }

    [[nodiscard]] WARPFIELD_HD float apply(const Grid<float>& z, int i, int j) const {
        const float own = z(i, j);
        const auto pair = [&](int di, int dj) {
            return link(i, j, di, dj) * (own - z(i + di, j + dj)) +
                   link(i, j, -di, -dj) * (own - z(i - di, j - dj));
        };
        return leak(i, j) * own + ((pair(1, 0) + pair(0, 1)) + (pair(1, 1) + pair(-1, 1)));
    }

    [[nodiscard]] WARPFIELD_HD float solved(const Grid<float>& z, float rhs, int i, int j) const {
        return z(i, j) + inverse(i, j) * (rhs - apply(z, i, j));
    }

    [[nodiscard]] WARPFIELD_HD PointStencil stencilAt(int i, int j) const {
        PointStencil row;
        if (!active(i, j))
            return row;
        double sum = leak(i, j);
        for (int dj = -1; dj <= 1; ++dj)
            for (int di = -1; di <= 1; ++di)
                if (di != 0 || dj != 0) {
                    sum += link(i, j, di, dj);
                    row(di, dj) = active(i + di, j + dj) ? -link(i, j, di, dj) : 0;
                }
        row(0, 0) = sum;
        return row;
    }
};

template <typename Level>
struct Smooth {
    Level level;
    Grid<float> rhs, z;

    WARPFIELD_HD void operator()(int i, int j) const {
        if (level.active(i, j))
            z(i, j) = level.solved(z, rhs(i, j), i, j);
    }

    /// The same in two parts, of which the first has no branch and so suits the vectors of a CPU.
    [[nodiscard]] float result(int i, int j) const { return level.solved(z, rhs(i, j), i, j); }
    void keep(int i, int j, float value) const {
        if (level.active(i, j))
            z(i, j) = value;
    }
};

template <typename Level>
struct LevelResidual {
    Level level;
    Grid<float> rhs, z, residual;

    WARPFIELD_HD void operator()(int i, int j) const {
        residual(i, j) = level.active(i, j) ? rhs(i, j) - level.apply(z, i, j) : 0;
    }
};

} // namespace warpfield::relax::multigrid
