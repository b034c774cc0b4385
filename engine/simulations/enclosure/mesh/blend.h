// How a value at one point is made from the data around it.
#pragma once

#include "kernels/rays/mesh.h"

#include <algorithm>

namespace warpfield {

/// A mean of up to four nodes. No weight is negative, so it never overshoots.
struct Blend {
    rays::Corners nodes{};
    rays::Weights weights{};
    int cell = -1;  ///< Of the data's file, if that has cells.
    double gap = 0; ///< How far the point is from the data, if it lies well outside them, and otherwise 0.

    /// Equal values have exactly that mean, and a node without weight may lack its value.
    [[nodiscard]] double of(const auto& valueAtNode) const {
        const double base = valueAtNode(nodes[std::ranges::max_element(weights) - weights.begin()]);
        double change = 0;
        for (int corner = 0; corner < 4; ++corner)
            if (weights[corner] > 1e-12)
                change += weights[corner] * (valueAtNode(nodes[corner]) - base);
        return base + change;
    }
};

} // namespace warpfield
