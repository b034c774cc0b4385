// The names by which settings reach the faces of a mesh's boundary.
#pragma once

#include "engine/formats/mesh/mesh_file.h"
#include "engine/simulations/enclosure/settings.h"

namespace warpfield {

struct Boundary {
    /// The walls, and then the names from which others have taken every face.
    QStringList names;
    /// A part is all the faces that have the same names, and lists them from the one that wins: the
    /// conditions from the last back, the file's surfaces from the smallest up, and the solid volumes. The
    /// first parts belong to the walls, one each. A wall has further parts if another name covers only some
    /// of it.
    std::vector<std::vector<int>> parts;
    std::vector<int> partOfFace;

    std::vector<int> fileCellOfFace; ///< The file's triangle or quadrangle that covers it, or −1.
    std::vector<bool> faceIsOnSolid; ///< A solid volume lies behind it.

    /// The file's surfaces that are no wall. What lies on a solid or within it does not count.
    QStringList inner;       ///< None of their triangles is a face of the boundary.
    QStringList partlyInner; ///< Only some are.
    QStringList empty;       ///< They have no triangles.
};

/// Puts every face of `mesh` in a wall. Refuses a condition that no face meets.
Boundary nameWalls(const RaySettings& settings, const MeshFile& file,
                   const std::vector<const CellGroup*>& solids, rays::Mesh& mesh, const Progress& progress);

} // namespace warpfield
