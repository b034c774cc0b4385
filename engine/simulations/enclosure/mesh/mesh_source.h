// The nodes, cells and arrays of a ray scene as they were given, before any of it is gas or wall.
#pragma once

#include "engine/core/quantities.h"
#include "engine/core/warning.h"
#include "engine/formats/mesh/mesh_file.h"
#include "engine/simulations/enclosure/settings.h"

#include <memory>

namespace warpfield {

struct MeshSource {
    QString recipe; ///< Equal recipes give equal sources.
    MeshFile file;
    double scale = 1; ///< Metres for each unit of `file`.
    /// How a built-in shape names its walls. Its nodes and cells are in `file`.
    rays::RawMesh shape;
    std::vector<Warning> warnings;
    Quantities inputs;
};

/// Reads the files or builds the shape, unless `previous` is what the settings ask for.
std::shared_ptr<const MeshSource> loadMeshSource(const RaySettings& settings, const Progress& progress,
                                                 std::shared_ptr<const MeshSource> previous);

/// Refuses a mesh of so many tetrahedra if it is over the limit, or would not fit in memory.
void requireRoomFor(double cells);

} // namespace warpfield
