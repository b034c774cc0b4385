#pragma once

#include "engine/simulations/plate/general/layout.h"
#include "kernels/conduction/problem.h"

namespace warpfield {

/// For Problem::surfaceShare: the cosine between the side of two cells and the outline of the shape that made
/// them differ. Over a staircase these shares add up to the outline's true length.
double surfaceShareBetween(const Layout& layout, conduction::Point a, conduction::Point b);

} // namespace warpfield
