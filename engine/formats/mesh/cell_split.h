// Splits cells into tetrahedra and triangles, so that neighbours fit without knowing of each other.
//
// Every quadrangle is cut along the diagonal from its lowest node, so the two cells that share it cut it
// alike. A solid is then the cone from its own lowest node to the triangles of the faces that lack that node.
// The rule is that of Dompierre, Labbé, Vallet and Camarero (1999).
//
// Any order of the nodes will do for it. Here the lowest is the first along a slanting direction, not the
// first in the file. The two large faces of a thin cell are then cut alike, as they must be if the cell is
// also warped: in the boundary layer on a curved wall, two diagonals that cross would turn tetrahedra inside
// out.
#pragma once

#include "engine/formats/mesh/mesh_file.h"
#include "kernels/rays/mesh.h"

namespace warpfield {

using TriangleNodes = std::array<int, 3>;

/// The few pieces of one cell.
template <typename Piece, std::size_t Most>
class Pieces {
public:
    void add(const Piece& piece) { pieces_[size_++] = piece; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] auto begin() const { return pieces_.begin(); }
    [[nodiscard]] auto end() const { return pieces_.begin() + size_; }

private:
    std::array<Piece, Most> pieces_{};
    std::size_t size_ = 0;
};

/// They turn as the cell does. None unless it is a triangle or a quadrangle.
Pieces<TriangleNodes, 2> trianglesOf(const CellCorners& cell, std::span<const rays::Point> positions);

/// None unless the cell is solid. One that is collapsed, and so names a node twice, gives fewer.
Pieces<rays::Corners, 6> tetrahedraOf(const CellCorners& cell, std::span<const rays::Point> positions);

inline Pieces<TriangleNodes, 2> trianglesOf(const MeshFile& file, int cell) {
    return trianglesOf(file.corners(cell), file.nodes);
}

inline Pieces<rays::Corners, 6> tetrahedraOf(const MeshFile& file, int cell) {
    return tetrahedraOf(file.corners(cell), file.nodes);
}

} // namespace warpfield
