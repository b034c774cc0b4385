// Finds the problems that have no steady state.
#pragma once

#include "kernels/relax/plate.h"

#include <optional>

namespace warpfield::relax {

/// A part of the plate that no held point can feed or drain, and whose sources do not cancel.
struct TrappedHeat {
    int i = 0; ///< One of its points.
    int j = 0;
    double source = 0; ///< Integrated over it.
};

std::optional<TrappedHeat> findTrappedHeat(const Plate& plate);

} // namespace warpfield::relax
