#include "kernels/relax/multigrid/direct.h"

#include <algorithm>

namespace warpfield::relax::multigrid {
namespace {

/// Gauss-Jordan on a symmetric matrix. An unknown that nothing holds is set to 0.
void invert(const Grid<double>& matrix, double weakestLink) {
    const int size = matrix.nx;
    for (int k = 0; k < size; ++k) {
        const double inverse = matrix(k, k) > weakestLink ? 1 / matrix(k, k) : 0;
        matrix(k, k) = 1;
        for (int i = 0; i < size; ++i)
            matrix(i, k) *= inverse;
        for (int j = 0; j < size; ++j) {
            if (j == k)
                continue;
            const double factor = matrix(k, j);
            matrix(k, j) = 0;
            for (int i = 0; i < size; ++i)
                matrix(i, j) -= factor * matrix(i, k);
        }
    }
}

/// Calls `use(neighbour, offset)` for the columns beside and at `i`.
template <typename Use>
void around(int i, int nx, const Use& use) {
    for (int k = std::max(i - 1, 0); k <= std::min(i + 1, nx - 1); ++k)
        use(k, k - i);
}

} // namespace

std::vector<double> invertRows(const std::vector<PointStencil>& stencils, int nx, double weakestLink) {
    std::vector<double> inverses(stencils.size() * nx);
    for (std::size_t first = 0; first < stencils.size(); first += nx) {
        const PointStencil* row = &stencils[first];
        const Grid<double> matrix{&inverses[first * nx], nx, nx, nx};
        for (int a = 0; a < nx; ++a)
            around(a, nx, [&](int b, int offset) { matrix(b, a) = row[a](offset, 0); });
        // Two points of this row are also linked by way of all the rows below, whose inverse lies just
        // before.
        for (int a = 0; a < nx && first > 0; ++a)
            for (int b = 0; b < nx; ++b)
                around(a, nx, [&](int belowA, int offsetA) {
                    around(b, nx, [&](int belowB, int offsetB) {
                        matrix(b, a) -=
                            row[a](offsetA, -1) * matrix(belowB, belowA - nx) * row[b](offsetB, -1);
                    });
                });
        invert(matrix, weakestLink);
    }
    return inverses;
}

} // namespace warpfield::relax::multigrid
