// Reduces part of a plate to a picture, one sample at a time.
#pragma once

#include "kernels/relax/stencil.h"

#include <algorithm>
#include <limits>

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

/// Fills in a picture. An insulator is not part of the plate, so its samples are NaN.
template <typename Rule>
struct Sampler {
    using Real = typename Rule::Real;

    Rule rule;
    Grid<Real> u;
    Exact<Real> exact;
    Sampling sampling;
    float* samples;

    [[nodiscard]] WARPFIELD_HD float at(int i, int j) const {
        if (sampling.quantity == Quantity::Field)
            return static_cast<float>(u(i, j));
        if (!rule.isFree(i, j) || (sampling.quantity == Quantity::Error && !exact.known()))
            return 0;
        const Real target = sampling.quantity == Quantity::Update ? rule.relaxed(u, i, j) : exact(i, j);
        return static_cast<float>(std::abs(target - u(i, j)));
    }

    WARPFIELD_HD void operator()(int column, int row) const {
        const SampleAxis::Position x = sampling.x[column];
        const SampleAxis::Position y = sampling.y[row];
        const int nearestColumn = x.point + (x.fraction < 0.5F ? 0 : 1);
        const int nearestRow = y.point + (y.fraction < 0.5F ? 0 : 1);
        const auto beside = [&](int i, int j) {
            return rule.insulates(i, j) ? at(nearestColumn, nearestRow) : at(i, j);
        };
        const auto alongRow = [&](int j) {
            return (1 - x.fraction) * beside(x.point, j) + x.fraction * beside(x.point + 1, j);
        };
        samples[row * sampling.x.samples + column] =
            rule.insulates(nearestColumn, nearestRow)
                ? std::numeric_limits<float>::quiet_NaN()
                : (1 - y.fraction) * alongRow(y.point) + y.fraction * alongRow(y.point + 1);
    }
};

} // namespace warpfield::relax
