// The heat that passes through each drawn material of a steady plate.
#pragma once

#include "engine/simulations/plate/general/layout.h"
#include "engine/simulations/plate/heat_account.h"
#include "kernels/conduction/solver.h"

namespace warpfield {

/// All that leaves a shape across its outline, which is what enters it plus what it makes. Shapes of one name
/// count as one body.
std::vector<HeatAccount::Flow> heatThroughMaterials(const Layout& layout, const conduction::Solver& solver);

} // namespace warpfield
