// The results of a ray scene on its mesh, in the order of the file that the mesh came from.
#pragma once

#include "engine/core/dataset.h"
#include "engine/simulations/enclosure/findings.h"

namespace warpfield {

/// The gas's values are on the nodes, or as means on the solid cells. The walls' are on the surface cells.
Dataset meshDataset(const Findings& findings);

/// One row for each wall triangle, wall by wall, in metres.
Listing faceListing(const Findings& findings);

} // namespace warpfield
