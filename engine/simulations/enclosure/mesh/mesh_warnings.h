// What makes a mesh from a file another enclosure than the one that its author meant.
#pragma once

#include "engine/core/warning.h"
#include "engine/simulations/enclosure/mesh/boundary.h"

namespace warpfield {

/// `scale` is the metres for each unit in the file.
std::vector<Warning> meshWarnings(const rays::Mesh& mesh, const Boundary& boundary, double scale,
                                  const Progress& progress);

} // namespace warpfield
