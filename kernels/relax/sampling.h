// Reduces part of a plate to a picture, one sample at a time.
#pragma once

#include "kernels/relax/stencil.h"

#include <algorithm>

namespace warpfield::relax {

/// `samples` evenly spaced positions from grid point `first` to grid point `last`.
struct SampleAxis {
    int first = 0;
    int last = 1;
    int samples = 2;

    struct Position {
        int point;
        float fraction; ///< Of the way to the next point.
    };

    [[nodiscard]] WARPFIELD_HD Position operator[](int sample) const {
        const float offset =
            static_cast<float>(sample) * (static_cast<float>(last - first) / static_cast<float>(samples - 1));
        const int whole = std::min(static_cast<int>(offset), last - first - 1);
        return {first + whole, offset - static_cast<float>(whole)};
    }
};

struct Sampling {
    Quantity quantity = Quantity::Field;
    SampleAxis x;
    SampleAxis y;
};

template <Stencil Shape, typename Real>
WARPFIELD_HD float quantityAt(Quantity quantity, const Grid<Real>& u, const Exact<Real>& exact, int i,
                              int j) {
    if (quantity == Quantity::Field)
        return static_cast<float>(u(i, j));
    if (!u.inner(i, j) || (quantity == Quantity::Error && !exact.known()))
        return 0;
    const Real target = quantity == Quantity::Update ? relaxed<Shape>(u, i, j) : exact(i, j);
    return static_cast<float>(std::abs(target - u(i, j)));
}

template <Stencil Shape, typename Real>
WARPFIELD_HD float sampleAt(Quantity quantity, const Grid<Real>& u, const Exact<Real>& exact,
                            SampleAxis::Position x, SampleAxis::Position y) {
    const auto alongRow = [&](int j) {
        return (1 - x.fraction) * quantityAt<Shape>(quantity, u, exact, x.point, j) +
               x.fraction * quantityAt<Shape>(quantity, u, exact, x.point + 1, j);
    };
    return (1 - y.fraction) * alongRow(y.point) + y.fraction * alongRow(y.point + 1);
}

} // namespace warpfield::relax
