// What a sweep does to one point. A kernel is compiled for each rule, so a plain plate pays for no other.
#pragma once

#include "kernels/relax/stencil.h"
#include "kernels/relax/weights.h"

#include <variant>

namespace warpfield::relax {

/// Four held edges, no source, nothing drawn.
template <Stencil Shape, typename Number>
struct PlainRule {
    using Real = Number;
    static constexpr Stencil shape = Shape;
    static constexpr bool weighted = false;

    int nx = 0;
    int ny = 0;

    [[nodiscard]] WARPFIELD_HD bool isFree(int i, int j) const {
        return i > 0 && i < nx - 1 && j > 0 && j < ny - 1;
    }
    [[nodiscard]] WARPFIELD_HD bool insulates(int /*i*/, int /*j*/) const { return false; }

    [[nodiscard]] WARPFIELD_HD Real fromSum(Real sum, int /*i*/, int /*j*/) const {
        return Links<Shape, Real>::scale * sum;
    }

    template <typename Field>
    WARPFIELD_HD Real relaxed(const Field& u, int i, int j) const {
        return fromSum(neighbourSum<Shape, Real>(u, i, j), i, j);
    }
};

/// Any plate. Its field must be surrounded by zeros. See weights.h.
template <Stencil Shape, typename Number>
struct WeightedRule {
    using Real = Number;
    static constexpr Stencil shape = Shape;
    static constexpr bool weighted = true;

    int nx = 0;
    int ny = 0;
    Weights<Real> weights;

    [[nodiscard]] WARPFIELD_HD bool isFree(int i, int j) const {
        return i < nx && j < ny && weights.scale(i, j) > 0;
    }
    [[nodiscard]] WARPFIELD_HD bool insulates(int i, int j) const {
        return std::signbit(weights.scale(i, j));
    }

    [[nodiscard]] WARPFIELD_HD Real fromSum(Real sum, int i, int j) const {
        return weights.scale(i, j) * sum + weights.offset(i, j);
    }

    template <typename Field>
    WARPFIELD_HD Real relaxed(const Field& u, int i, int j) const {
        using Link = Links<Shape, Real>;
        return fromSum(neighbourSum<Shape>(u, i, j, Link::along(j, ny), Link::along(i, nx)), i, j);
    }
};

template <typename Real>
using AnyRule = std::variant<PlainRule<Stencil::FivePoint, Real>, PlainRule<Stencil::NinePoint, Real>,
                             WeightedRule<Stencil::FivePoint, Real>, WeightedRule<Stencil::NinePoint, Real>>;

/// All that one thread of the `simple` kernel does. The test is also its bounds guard.
template <typename Rule, typename Real>
WARPFIELD_HD void sweepPoint(const Rule& rule, const Grid<Real>& from, const Grid<Real>& to, int i, int j) {
    if (rule.isFree(i, j))
        to(i, j) = rule.relaxed(from, i, j);
}

/// BROKEN ON PURPOSE: it spares the edges, but forgets that the last blocks reach beyond them.
template <typename Rule, typename Real>
WARPFIELD_HD void sweepPointUnguarded(const Rule& rule, const Grid<Real>& from, const Grid<Real>& to, int i,
                                      int j, unsigned long long& strayWrites) {
    if (i == 0 || j == 0 || i == rule.nx - 1 || j == rule.ny - 1)
        return;
    to(i, j) = rule.relaxed(from, i, j);
    if (i >= rule.nx || j >= rule.ny)
        addAtomically(strayWrites, 1);
}

} // namespace warpfield::relax
