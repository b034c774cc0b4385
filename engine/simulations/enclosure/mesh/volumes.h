// Which of a file's cells are gas and which are solid, and the tetrahedra of the gas.
#pragma once

#include "engine/simulations/enclosure/mesh/mesh_source.h"

namespace warpfield {

struct Volume {
    QString name;
    std::vector<int> cells; ///< Of the gas mesh.
};

/// The file's volumes of these names, from the smallest up. Refuses a name that it does not have.
std::vector<const CellGroup*> solidVolumes(const MeshFile& file, const QStringList& names);

/// Whether each of the file's cells is a solid shape that holds gas, and no copy of another.
std::vector<bool> gasCellsOf(const MeshFile& file, const std::vector<const CellGroup*>& solids);

/// In metres. Its `rawNodes` and `rawCells` are places in the file, so several tetrahedra may share one.
rays::Mesh connectCells(const MeshSource& source, const std::vector<bool>& chosen, const Progress& progress);

/// The file's volumes that hold gas, from the smallest up.
std::vector<Volume> gasVolumes(const MeshFile& file, const rays::Mesh& mesh);

/// From the least area or volume up. Sizes that differ only by rounding count as equal, and keep their order.
std::vector<const CellGroup*> smallestFirst(const MeshFile& file, const std::vector<CellGroup>& groups);

} // namespace warpfield
