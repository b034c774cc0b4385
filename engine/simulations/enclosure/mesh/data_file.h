// `--data FILE`: the arrays of another mesh or of a CSV of points, carried over to the scene's own mesh.
#pragma once

#include "engine/simulations/enclosure/mesh/mesh_source.h"

namespace warpfield {

/// Adds them to the source's arrays, with values in the cells that hold `gas`. They replace arrays of the
/// same names. Warns of points that lie well outside the data, and refuses if all do.
void addDataFile(const QString& path, double scale, const std::vector<bool>& gas, MeshSource& source,
                 const Progress& progress);

} // namespace warpfield
