// Cuts a shape into rows of grid points, or of the cells between them.
#pragma once

#include "engine/simulations/plate/grid.h"

#include <functional>

namespace warpfield {

enum class Lattice { Points, Cells };

/// Calls `use(row, first column, end column)` for runs that together are all that the shape covers on the
/// plate. They may overlap.
void forEachCoveredRun(const DrawnShape& shape, const PlateGrid& grid, Lattice lattice,
                       const std::function<void(int, int, int)>& use);

} // namespace warpfield
