// How the names in the settings find a mesh's surfaces, volumes and arrays.
#pragma once

#include "engine/formats/mesh/mesh_file.h"

namespace warpfield {

/// The place of the very name, or else of one in another case. −1 if there is none.
qsizetype indexOfName(const QStringList& names, const QString& name);

QStringList namesOf(const std::vector<CellGroup>& groups);

} // namespace warpfield
