// Finds the faces of a mesh's boundary from the nodes of a file's triangle.
#pragma once

#include "engine/formats/mesh/cell_split.h"

namespace warpfield {

inline TriangleNodes inRisingOrder(TriangleNodes nodes) {
    std::ranges::sort(nodes);
    return nodes;
}

/// The face's nodes as the file counts them, anticlockwise as seen from the gas.
inline TriangleNodes fileNodesOf(const rays::Mesh& mesh, const rays::Face& face) {
    return {mesh.rawNodes[face.corners[0]], mesh.rawNodes[face.corners[1]], mesh.rawNodes[face.corners[2]]};
}

class FaceIndex {
public:
    explicit FaceIndex(const rays::Mesh& mesh);

    /// One on a wall, two on a sheet, and otherwise none.
    [[nodiscard]] Pieces<int, 2> facesOn(const TriangleNodes& nodes) const;

private:
    std::vector<std::pair<TriangleNodes, int>> faces_; ///< Sorted.
};

} // namespace warpfield
