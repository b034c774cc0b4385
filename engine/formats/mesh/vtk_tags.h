// VTK has no groups of cells. Programs keep them in arrays of whole numbers, each under a name of its own.
#pragma once

#include "engine/formats/mesh/vtk_grid.h"

namespace warpfield {

/// Makes the file's surfaces and volumes from its arrays of tags, and takes those out of its data, along with
/// the arrays that only number things. An array of field data that holds a tag and a dimension names that
/// group.
void takeTags(const std::vector<VtkArray>& fieldData, MeshFile& file);

} // namespace warpfield
