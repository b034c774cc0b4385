// Reads Gmsh's .msh formats 2 and 4. It only ever reads: libgmsh would also run scripts that lie nearby.
#pragma once

#include "engine/formats/mesh/mesh_file.h"

#include <string_view>

namespace warpfield {

/// Refuses with a cause and a cure, as a clause that can follow the file's name.
MeshFile readGmsh(std::string_view bytes, const Progress& progress = {});

} // namespace warpfield
