// Reads a mesh file of any format that Warpfield knows. Its content tells the format, whatever its name.
#pragma once

#include "engine/formats/mesh/mesh_file.h"

#include <string_view>

namespace warpfield {

/// Refuses with the file's name, a cause and a cure.
MeshFile readMeshFile(const QString& path, const Progress& progress = {});

/// Refuses with a clause that can follow the file's name. `path` serves only to name a format that is not
/// read.
MeshFile readMesh(std::string_view bytes, const QString& path, const Progress& progress = {});

/// So many of its first bytes tell the format of a file.
constexpr int tellingBytes = 4096;

/// Whether a file that begins so is in one of the formats that are read.
bool isMeshFormat(std::string_view bytes);

} // namespace warpfield
