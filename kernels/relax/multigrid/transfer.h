// Between a grid and the next coarser one, which keeps every other point of every other row.
//
// Interpolation is read off the equations, as in the black-box multigrid of Dendy (1982). So it stops at an
// insulator and falls to 0 at a held point, wherever these lie and whatever the size of the grid. Restriction
// is its transpose, and the coarse equations are the Galerkin product restrict · matrix · interpolate.
//
//     ○ ─ · ─ ○
//     │       │        ○  coarse points
//     v   m   ·        Each owns the three fine points to its north-east:
//     │       │        horizontal, vertical and middle.
//     ● ─ h ─ ○
#pragma once

#include "kernels/relax/multigrid/levels.h"
#include "kernels/relax/norms.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
namespace warpfield::relax::multigrid {

/// The weights with which three fine points are interpolated from the coarse points around them.
struct alignas(16) InterpolationWeights {
    float horizontal[2];
    float vertical[2];
    float middle[2][2];
};

struct Interpolation {
    Grid<InterpolationWeights> weights;

    /// The weight of coarse point (i, j) in the fine point (2i + di, 2j + dj), if that is active.
    [[nodiscard]] WARPFIELD_HD float weight(int i, int j, int di, int dj) const {
        const int east = di < 0 ? 1 : 0;
        const int north = dj < 0 ? 1 : 0;
        const InterpolationWeights& owner = weights(i - east, j - north);
        if (di == 0)
            return dj == 0 ? 1 : owner.vertical[north];
        return dj == 0 ? owner.horizontal[east] : owner.middle[north][east];
    }
};

template <typename Level>
WARPFIELD_HD PointStencil stencilOrZero(const Level& level, int i, int j) {
    return i >= 0 && j >= 0 && i < level.nx() && j < level.ny() ? level.stencilAt(i, j) : PointStencil{};
}

/// A point between two coarse ones takes the field to be even across that line, and solves its own equation.
template <typename Level>
struct WeighLinePoints {
    Level fine;
    Grid<InterpolationWeights> weights;

    WARPFIELD_HD void between(int i, int j, int di, int dj, float (&weight)[2]) const {
        const PointStencil row = stencilOrZero(fine, i, j);
        double leak = 0;
        for (int y = -1; y <= 1; ++y)
            for (int x = -1; x <= 1; ++x)
                leak += row(x, y);
        const auto side = [&](int way) {
            const int x = way * di;
            const int y = way * dj;
            const double links = -(row(x - dj, y - di) + row(x, y) + row(x + dj, y + di));
            return row(0, 0) > 0 && fine.active(i + x, j + y) ? larger(links, 0.0) : 0;
        };
        const double total = side(-1) + side(1) + larger(leak, 0.0);
        weight[0] = total > 0 ? static_cast<float>(side(-1) / total) : 0;
        weight[1] = total > 0 ? static_cast<float>(side(1) / total) : 0;
    }

    WARPFIELD_HD void operator()(int i, int j) const {
        between(2 * i + 1, 2 * j, 1, 0, weights(i, j).horizontal);
        between(2 * i, 2 * j + 1, 0, 1, weights(i, j).vertical);
    }
};

/// All neighbours of a middle point are known by now, so it can solve its equation as it stands.
template <typename Level>
struct WeighMiddlePoints {
    Level fine;
    Grid<InterpolationWeights> weights;

    WARPFIELD_HD void operator()(int i, int j) const {
        const PointStencil row = stencilOrZero(fine, 2 * i + 1, 2 * j + 1);
        if (row(0, 0) <= 0)
            return;
        for (int north = 0; north < 2; ++north)
            for (int east = 0; east < 2; ++east) {
                const int di = 2 * east - 1;
                const int dj = 2 * north - 1;
                const double sum = row(di, dj) + row(0, dj) * weights(i, j + north).horizontal[east] +
                                   row(di, 0) * weights(i + east, j).vertical[north];
                weights(i, j).middle[north][east] = static_cast<float>(-sum / row(0, 0));
            }
    }
};

/// The coarse equations: restrict · matrix · interpolate.
template <typename Level>
struct GalerkinProduct {
    Level fine;
    Interpolation interpolation;
    CoarseLevel coarse;
    double weakestLink;

    WARPFIELD_HD void operator()(int i, int j) const {
        if (!fine.active(2 * i, 2 * j))
            return;
        // The matrix times what this coarse point spreads over the fine grid.
        double spread[5][5]{};
        for (int y = -1; y <= 1; ++y)
            for (int x = -1; x <= 1; ++x) {
                const PointStencil row = stencilOrZero(fine, 2 * i + x, 2 * j + y);
                const double weight = interpolation.weight(i, j, x, y);
                for (int dj = -1; dj <= 1; ++dj)
                    for (int di = -1; di <= 1; ++di)
                        spread[y + dj + 2][x + di + 2] += weight * row(di, dj);
            }

        PointStencil row;
        double leak = 0;
        for (int dj = -1; dj <= 1; ++dj)
            for (int di = -1; di <= 1; ++di) {
                if (i + di < 0 || j + dj < 0 || i + di >= coarse.nx() || j + dj >= coarse.ny())
                    continue;
                for (int y = dj < 0 ? 0 : -1; y <= (dj > 0 ? 0 : 1); ++y)
                    for (int x = di < 0 ? 0 : -1; x <= (di > 0 ? 0 : 1); ++x)
                        row(di, dj) += interpolation.weight(i + di, j + dj, x, y) *
                                       spread[2 * dj + y + 2][2 * di + x + 2];
                leak += row(di, dj);
            }

        coarse.east(i, j) = static_cast<float>(-row(1, 0));
        coarse.north(i, j) = static_cast<float>(-row(0, 1));
        coarse.northEast(i, j) = static_cast<float>(-row(1, 1));
        coarse.northWest(i, j) = static_cast<float>(-row(-1, 1));
        coarse.leak(i, j) = static_cast<float>(leak);
        coarse.inverse(i, j) = row(0, 0) > weakestLink ? static_cast<float>(1 / row(0, 0)) : 0;
    }
};

/// Also starts the coarse correction at 0.
struct Restrict {
    Interpolation interpolation;
    Grid<float> residual, coarseRhs, coarseZ;

    WARPFIELD_HD void operator()(int i, int j) const {
        const auto line = [&](int dj) {
            const auto part = [&](int di) {
                return interpolation.weight(i, j, di, dj) * residual(2 * i + di, 2 * j + dj);
            };
            return part(-1) + part(0) + part(1);
        };
        coarseRhs(i, j) = line(-1) + line(0) + line(1);
        coarseZ(i, j) = 0;
    }
};

/// A point that has no equation has no weights either, so what lies off the fine grid stays 0.
struct Interpolate {
    Interpolation interpolation;
    Grid<float> coarseZ, z;

    WARPFIELD_HD void operator()(int i, int j) const {
        const InterpolationWeights weights = interpolation.weights(i, j);
        const float own = coarseZ(i, j);
        const float east = coarseZ(i + 1, j);
        const float north = coarseZ(i, j + 1);
        z(2 * i, 2 * j) += own;
        z(2 * i + 1, 2 * j) += weights.horizontal[0] * own + weights.horizontal[1] * east;
        z(2 * i, 2 * j + 1) += weights.vertical[0] * own + weights.vertical[1] * north;
        z(2 * i + 1, 2 * j + 1) +=
            (weights.middle[0][0] * own + weights.middle[0][1] * east) +
            (weights.middle[1][0] * north + weights.middle[1][1] * coarseZ(i + 1, j + 1));
    }
};

} // namespace warpfield::relax::multigrid
// NOLINTEND(modernize-avoid-c-arrays)
