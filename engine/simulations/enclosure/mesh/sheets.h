// The inner surfaces that are walls on both sides.
#pragma once

#include "engine/formats/mesh/mesh_file.h"
#include "engine/simulations/enclosure/settings.h"

namespace warpfield {

/// Whether `--sheet` names this wall or surface, in any case.
bool isSheet(const RaySettings& settings, const QString& name);

/// Parts the cells along every sheet, whether it is a surface of the file or a wall by condition. Refuses a
/// name that is neither, or that has no face inside the gas.
void cutSheets(const RaySettings& settings, const MeshFile& file, rays::Mesh& mesh, const Progress& progress);

} // namespace warpfield
