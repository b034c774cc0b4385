// Solves the coarsest grid exactly, by block Gaussian elimination: one row of points after another.
//
// With the rows below it eliminated, a row's equations are a small dense matrix, which is inverted in
// advance. A solve is then a forward and a backward substitution, with one product by that inverse a row.
#pragma once

#include "kernels/relax/multigrid/levels.h"

#include <vector>

namespace warpfield::relax::multigrid {

/// The inverse of each row's matrix, from the stencils of a grid `nx` points wide. A pivot must exceed
/// `weakestLink`.
std::vector<double> invertRows(const std::vector<PointStencil>& stencils, int nx, double weakestLink);

template <typename Level>
struct ListStencils {
    Level level;
    PointStencil* stencils;

    WARPFIELD_HD void operator()(int i, int j) const { stencils[j * level.nx() + i] = level.stencilAt(i, j); }
};

/// Each row takes two steps on the way up, and two on the way down.
struct SolveDirectly {
    const PointStencil* stencils;
    const double* inverses;
    Grid<double> solution;
    double* pending; ///< The right-hand side of the row at hand.
    Grid<float> rhs, z;

    [[nodiscard]] int steps() const { return 4 * z.ny; }

    WARPFIELD_HD void operator()(int i, int step) const {
        const bool forward = step < 2 * z.ny;
        const int j = forward ? step / 2 : 2 * z.ny - 1 - step / 2;
        if (step % 2 == 0) {
            const int dj = forward ? -1 : 1;
            double sum = forward ? rhs(i, j) : 0;
            for (int di = -1; di <= 1; ++di)
                sum -= stencils[j * z.nx + i](di, dj) * solution(i + di, j + dj);
            pending[i] = sum;
            return;
        }
        const double* column = inverses + j * z.nx * z.nx + i;
        double sum = forward ? 0 : solution(i, j);
        for (int k = 0; k < z.nx; ++k)
            sum += column[k * z.nx] * pending[k];
        solution(i, j) = sum;
        z(i, j) = static_cast<float>(sum);
    }
};

} // namespace warpfield::relax::multigrid
