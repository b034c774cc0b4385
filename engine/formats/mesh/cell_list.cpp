#include "engine/formats/mesh/cell_list.h"

#include "engine/core/text.h"
#include "engine/formats/mesh/other_formats.h"
#include "kernels/rays/mesh.h"

#include <limits>

namespace warpfield {
namespace {

constexpr int vtkPolygon = 7;
constexpr int vtkPixel = 8;
constexpr int vtkVoxel = 11;

/// The types of vtkCellType.h: linear, quadratic, Lagrange and Bézier cells.
CellShape shapeOfType(std::int64_t type, std::size_t nodes) {
    using enum CellShape;
    // clang-format off
    switch (type) {
    case 0: case 1: case 2: return Point;
    case 3: case 4: case 21: case 35: case 68: case 75: return Line;
    case 5: case 22: case 34: case 69: case 76: return Triangle;
    case vtkPixel: case 9: case 23: case 28: case 30: case 70: case 77: return Quadrangle;
    case vtkPolygon: return nodes == 3 ? Triangle : nodes == 4 ? Quadrangle : Polygon;
    case 6: case 36: return Polygon;
    case 10: case 24: case 71: case 78: return Tetrahedron;
    case vtkVoxel: case 12: case 25: case 29: case 33: case 72: case 79: return Hexahedron;
    case 13: case 26: case 31: case 32: case 73: case 80: return Prism;
    case 14: case 27: case 37: case 74: case 81: return Pyramid;
    case 15: case 16: case 41: case 42:
        refuse("it has polyhedra, and only tetrahedra, hexahedra, prisms and pyramids will do. Split them "
               "with `" + polyhedraCommand() + '`');
    default: refuse(QString("it has cells of the unknown type %1").arg(type));
    }
    // clang-format on
}

} // namespace

int cornerCount(CellShape shape) {
    switch (shape) {
    case CellShape::Point: return 1;
    case CellShape::Line: return 2;
    case CellShape::Triangle: return 3;
    case CellShape::Polygon: return 0;
    case CellShape::Quadrangle:
    case CellShape::Tetrahedron: return 4;
    case CellShape::Pyramid: return 5;
    case CellShape::Prism: return 6;
    case CellShape::Hexahedron: return 8;
    }
    return 0;
}

void CellList::add(std::int64_t type, std::span<const int> nodes) {
    const CellShape shape = shapeOfType(type, nodes.size());
    if (shape > CellShape::Line && std::ssize(nodes) < cornerCount(shape))
        refuse(
            QString("cell %1 has %2 nodes, too few for its type %3").arg(size()).arg(nodes.size()).arg(type));
    if (types_.size() == 2 * rays::mostCells ||
        nodes_.size() + nodes.size() > std::numeric_limits<int>::max())
        refuse(QString("it is over the limit of %1 cells. Mesh it more coarsely")
                   .arg(countText(rays::mostCells)));
    types_.push_back(static_cast<std::uint8_t>(type));
    shapes_.push_back(shape);
    nodes_.insert(nodes_.end(), nodes.begin(), nodes.end());
    starts_.push_back(static_cast<int>(nodes_.size()));
}

CellCorners CellList::corners(int cell) const {
    CellCorners corners{shapes_[cell]};
    const std::span<const int> all = nodes(cell);
    std::copy_n(all.begin(), std::min<std::size_t>(cornerCount(corners.shape), all.size()),
                corners.nodes.begin());
    if (types_[cell] == vtkPixel || types_[cell] == vtkVoxel) { // Their corners come row by row.
        std::swap(corners.nodes[2], corners.nodes[3]);
        std::swap(corners.nodes[6], corners.nodes[7]);
    }
    return corners;
}

} // namespace warpfield
