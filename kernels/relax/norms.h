// How far a field is from its answer.
#pragma once

#include "kernels/relax/stencil.h"

#include <limits>

namespace warpfield::relax {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Extremes over the points that are free to change.
struct Norms {
    double update = 0;   ///< The change that the last sweep made.
    double residual = 0; ///< The imbalance of the discrete equations, over their diagonal.
    double error = 0;    ///< The distance from the exact solution.
    /// Of the field. Not taken under a PlainRule, whose field stays between its edges' values and 0.
    double lowest = infinity;
    double highest = -infinity;

    bool operator==(const Norms&) const = default;
};

template <typename Real>
WARPFIELD_HD Real larger(Real a, Real b) {
    return a < b ? b : a;
}

WARPFIELD_HD Norms combined(const Norms& a, const Norms& b) {
    return {larger(a.update, b.update), larger(a.residual, b.residual), larger(a.error, b.error),
            -larger(-a.lowest, -b.lowest), larger(a.highest, b.highest)};
}

/// The residual of a point is the change that a Jacobi sweep would make there.
template <typename Rule, typename Real>
WARPFIELD_HD Norms normsAt(const Rule& rule, const Grid<Real>& now, const Grid<Real>& before,
                           const Exact<Real>& exact, int i, int j) {
    if (!rule.isFree(i, j))
        return {};
    const Real u = now(i, j);
    const double residual = std::abs(rule.relaxed(now, i, j) - u);
    // No comparison would ever pick a NaN, so a run that had blown up would seem to have converged.
    Norms norms{std::abs(u - before(i, j)), residual < infinity ? residual : infinity,
                exact.known() ? std::abs(u - exact(i, j)) : 0};
    if constexpr (Rule::weighted)
        norms.lowest = norms.highest = u;
    return norms;
}

} // namespace warpfield::relax
