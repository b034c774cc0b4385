// Between a grid and the next coarser one, which keeps every other point of every other row.
//
// Interpolation is read off the equations (Dendy's black-box multigrid), so it stops at an insulator and
// falls to 0 at a held point, wherever these lie and whatever the size of the grid. Restriction is its
// transpose, and the coarse equations are the product of the three: restrict · matrix · interpolate.
//
//     ○ ─ · ─ ○
//     │       │        ○  coarse points
//     u   m   ·        Each owns the three fine points to its north-east:
//     │       │        level, upright and middle.
//     ● ─ l ─ ○
#pragma once

#include "kernels/relax/multigrid/levels.h"
#include "kernels/relax/norms.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
namespace warpfield::relax::multigrid {

/// What three fine points take from the coarse points around them.
struct alignas(16) Shares {
    float level[2];
    float upright[2];
    float middle[2][2];
};

struct Interpolation {
    Grid<Shares> shares;

    /// The share of coarse point (i, j) in the fine point (2i + di, 2j + dj), if that is active.
    [[nodiscard]] WARPFIELD_HD float share(int i, int j, int di, int dj) const {
        const int east = di < 0 ? 1 : 0;
        const int north = dj < 0 ? 1 : 0;
        const Shares& owner = shares(i - east, j - north);
        if (di == 0)
            return dj == 0 ? 1 : owner.upright[north];
        return dj == 0 ? owner.level[east] : owner.middle[north][east];
    }
};

template <typename Level>
WARPFIELD_HD Molecule moleculeOrNone(const Level& level, int i, int j) {
    return i >= 0 && j >= 0 && i < level.nx() && j < level.ny() ? level.molecule(i, j) : Molecule{};
}

/// A point between two coarse ones takes the field to be even across that line, and solves its own equation.
template <typename Level>
struct ShareAlongLines {
    Level fine;
    Grid<Shares> shares;

    WARPFIELD_HD void between(int i, int j, int di, int dj, float (&share)[2]) const {
        const Molecule row = moleculeOrNone(fine, i, j);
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
        share[0] = total > 0 ? static_cast<float>(side(-1) / total) : 0;
        share[1] = total > 0 ? static_cast<float>(side(1) / total) : 0;
    }

    WARPFIELD_HD void operator()(int i, int j) const {
        between(2 * i + 1, 2 * j, 1, 0, shares(i, j).level);
        between(2 * i, 2 * j + 1, 0, 1, shares(i, j).upright);
    }
};

/// All neighbours of a middle point are known by now, so it can solve its equation as it stands.
template <typename Level>
struct ShareInMiddles {
    Level fine;
    Grid<Shares> shares;

    WARPFIELD_HD void operator()(int i, int j) const {
        const Molecule row = moleculeOrNone(fine, 2 * i + 1, 2 * j + 1);
        if (row(0, 0) <= 0)
            return;
        for (int north = 0; north < 2; ++north)
            for (int east = 0; east < 2; ++east) {
                const int di = 2 * east - 1;
                const int dj = 2 * north - 1;
                const double sum = row(di, dj) + row(0, dj) * shares(i, j + north).level[east] +
                                   row(di, 0) * shares(i + east, j).upright[north];
                shares(i, j).middle[north][east] = static_cast<float>(-sum / row(0, 0));
            }
    }
};

template <typename Level>
struct Coarsen {
    Level fine;
    Interpolation interpolation;
    CoarseLevel coarse;

    WARPFIELD_HD void operator()(int i, int j) const {
        if (!fine.active(2 * i, 2 * j))
            return;
        // The matrix times what this coarse point spreads over the fine grid.
        double spread[5][5]{};
        for (int y = -1; y <= 1; ++y)
            for (int x = -1; x <= 1; ++x) {
                const Molecule row = moleculeOrNone(fine, 2 * i + x, 2 * j + y);
                const double share = interpolation.share(i, j, x, y);
                for (int dj = -1; dj <= 1; ++dj)
                    for (int di = -1; di <= 1; ++di)
                        spread[y + dj + 2][x + di + 2] += share * row(di, dj);
            }

        Molecule row;
        double leak = 0;
        for (int dj = -1; dj <= 1; ++dj)
            for (int di = -1; di <= 1; ++di) {
                if (i + di < 0 || j + dj < 0 || i + di >= coarse.nx() || j + dj >= coarse.ny())
                    continue;
                for (int y = dj < 0 ? 0 : -1; y <= (dj > 0 ? 0 : 1); ++y)
                    for (int x = di < 0 ? 0 : -1; x <= (di > 0 ? 0 : 1); ++x)
                        row(di, dj) += interpolation.share(i + di, j + dj, x, y) *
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
    Grid<float> remainder, coarseLoad, coarseZ;

    WARPFIELD_HD void operator()(int i, int j) const {
        const auto line = [&](int dj) {
            const auto part = [&](int di) {
                return interpolation.share(i, j, di, dj) * remainder(2 * i + di, 2 * j + dj);
            };
            return part(-1) + part(0) + part(1);
        };
        coarseLoad(i, j) = line(-1) + line(0) + line(1);
        coarseZ(i, j) = 0;
    }
};

/// A point that has no equation has no shares either, so what lies off the fine grid stays 0.
struct Interpolate {
    Interpolation interpolation;
    Grid<float> coarseZ, z;

    WARPFIELD_HD void operator()(int i, int j) const {
        const Shares shares = interpolation.shares(i, j);
        const float own = coarseZ(i, j);
        const float east = coarseZ(i + 1, j);
        const float north = coarseZ(i, j + 1);
        z(2 * i, 2 * j) += own;
        z(2 * i + 1, 2 * j) += shares.level[0] * own + shares.level[1] * east;
        z(2 * i, 2 * j + 1) += shares.upright[0] * own + shares.upright[1] * north;
        z(2 * i + 1, 2 * j + 1) +=
            (shares.middle[0][0] * own + shares.middle[0][1] * east) +
            (shares.middle[1][0] * north + shares.middle[1][1] * coarseZ(i + 1, j + 1));
    }
};

} // namespace warpfield::relax::multigrid
// NOLINTEND(modernize-avoid-c-arrays)
