// Splits cells into tetrahedra and triangles, so that neighbours fit without knowing of each other.
//
// Every quadrangle is cut along the diagonal from its lowest node, so the two cells that share it cut it
// alike. A solid is then the cone from its own lowest node to the triangles of the faces that lack that node.
// The rule is that of Dompierre, Labbé, Vallet and Camarero (1999).
#pragma once

#include "engine/formats/mesh/cell_list.h"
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
Pieces<TriangleNodes, 2> trianglesOf(const CellCorners& cell);

/// None unless the cell is solid. One that is collapsed, and so names a node twice, gives fewer.
Pieces<rays::Corners, 6> tetrahedraOf(const CellCorners& cell);

} // namespace warpfield
