// The equations for a correction z, on the plate's own grid and on the coarser ones.
//
// A correction need only be roughly right, so all of this is in single precision, whatever the plate's is.
// z is 0 at a point that is held or insulates, and off the grid.
#pragma once

#include "kernels/relax/stencil.h"

#include <cstdint>

namespace warpfield::relax::multigrid {

/// Less than this is rounding: it marks a region that insulators cut off from every held point.
constexpr double weakestLink = 1e-5;

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
/// One row of a matrix, by the offset of the neighbour. It is all 0 for a point that has no equation.
struct Molecule {
    double entries[3][3]{};

    WARPFIELD_HD double& operator()(int di, int dj) { return entries[dj + 1][di + 1]; }
    WARPFIELD_HD double operator()(int di, int dj) const { return entries[dj + 1][di + 1]; }
};
// NOLINTEND(modernize-avoid-c-arrays)

/// The plate's own equations, which take one byte a point.
struct FineLevel {
    Grid<std::uint8_t> halves; ///< Twice the sum of a point's links; 0 if it is not free.
    float straight = 4;
    float diagonal = 1;

    [[nodiscard]] WARPFIELD_HD int nx() const { return halves.nx; }
    [[nodiscard]] WARPFIELD_HD int ny() const { return halves.ny; }
    [[nodiscard]] WARPFIELD_HD bool active(int i, int j) const { return halves(i, j) != 0; }
    [[nodiscard]] WARPFIELD_HD float level(int j) const {
        return halves.innerRow(j) ? straight : straight / 2;
    }
    [[nodiscard]] WARPFIELD_HD float upright(int i) const {
        return halves.innerColumn(i) ? straight : straight / 2;
    }

    template <typename Sum, typename Real>
    [[nodiscard]] WARPFIELD_HD Sum neighbours(const Grid<Real>& z, int i, int j) const {
        const auto pair = [&](int di, int dj) { return Sum{z(i - di, j - dj)} + Sum{z(i + di, j + dj)}; };
        return level(j) * pair(1, 0) + upright(i) * pair(0, 1) + diagonal * (pair(1, 1) + pair(1, -1));
    }

    /// The matrix times z, summed as `Sum`.
    template <typename Sum = float, typename Real>
    [[nodiscard]] WARPFIELD_HD Sum apply(const Grid<Real>& z, int i, int j) const {
        return Sum{0.5} * halves(i, j) * z(i, j) - neighbours<Sum>(z, i, j);
    }

    /// The value that satisfies the point's own equation.
    [[nodiscard]] WARPFIELD_HD float solved(const Grid<float>& z, float load, int i, int j) const {
        return (load + neighbours<float>(z, i, j)) / (0.5F * static_cast<float>(halves(i, j)));
    }

    [[nodiscard]] WARPFIELD_HD Molecule molecule(int i, int j) const {
        Molecule row;
        if (!active(i, j))
            return row;
        for (int dj = -1; dj <= 1; ++dj)
            for (int di = -1; di <= 1; ++di)
                if (active(i + di, j + dj))
                    row(di, dj) = -(dj == 0 ? level(j) : di == 0 ? upright(i) : diagonal);
        row(0, 0) = 0.5 * halves(i, j);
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

    [[nodiscard]] WARPFIELD_HD float solved(const Grid<float>& z, float load, int i, int j) const {
        return z(i, j) + inverse(i, j) * (load - apply(z, i, j));
    }

    [[nodiscard]] WARPFIELD_HD Molecule molecule(int i, int j) const {
        Molecule row;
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
    Grid<float> load, z;

    WARPFIELD_HD void operator()(int i, int j) const {
        if (level.active(i, j))
            z(i, j) = level.solved(z, load(i, j), i, j);
    }
};

template <typename Level>
struct TakeRemainder {
    Level level;
    Grid<float> load, z, remainder;

    WARPFIELD_HD void operator()(int i, int j) const {
        remainder(i, j) = level.active(i, j) ? load(i, j) - level.apply(z, i, j) : 0;
    }
};

} // namespace warpfield::relax::multigrid
