// Reads an unstructured grid in VTK's legacy format (.vtk), of versions 2 to 5.1, text or binary.
#pragma once

#include "engine/formats/mesh/mesh_file.h"

#include <string_view>

namespace warpfield {

/// Refuses with a cause and a cure, as a clause that can follow the file's name.
MeshFile readLegacyVtk(std::string_view bytes, const Progress& progress = {});

} // namespace warpfield
