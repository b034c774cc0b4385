// Reads VTK's XML format for unstructured grids (.vtu): text, base64 or appended, and compressed or not.
#pragma once

#include "engine/formats/mesh/mesh_file.h"

#include <string_view>

namespace warpfield {

/// Refuses with a cause and a cure, as a clause that can follow the file's name. A file whose arrays would
/// inflate to more than 8 GiB, or to more than 1,000 times its own size, is refused before any of them is
/// inflated.
MeshFile readVtu(std::string_view bytes, const Progress& progress = {});

} // namespace warpfield
