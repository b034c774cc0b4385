#include "engine/formats/mesh/cell_split.h"

#include <algorithm>

namespace warpfield {
namespace {

/// The corners round a face. A triangle repeats its last one.
using FaceRing = std::array<int, 4>;

std::span<const FaceRing> facesOfShape(CellShape shape) {
    static constexpr std::array<FaceRing, 6> hexahedron{
        {{0, 3, 2, 1}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}}};
    static constexpr std::array<FaceRing, 5> prism{
        {{0, 2, 1, 1}, {3, 4, 5, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}}};
    static constexpr std::array<FaceRing, 5> pyramid{
        {{0, 3, 2, 1}, {0, 1, 4, 4}, {1, 2, 4, 4}, {2, 3, 4, 4}, {3, 0, 4, 4}}};
    switch (shape) {
    case CellShape::Hexahedron: return hexahedron;
    case CellShape::Prism: return prism;
    case CellShape::Pyramid: return pyramid;
    default: return {};
    }
}

/// The place of the lowest among `nodes`.
std::ptrdiff_t lowestAmong(std::span<const int> nodes, std::span<const rays::Point> positions) {
    constexpr rays::Point slant{0.5437, 0.2956, 0.1607}; // No edge of a regular mesh lies across it.
    const auto height = [&](int node) { return std::pair{dot(slant, positions[node]), node}; };
    return std::ranges::min_element(nodes, {}, height) - nodes.begin();
}

Pieces<TriangleNodes, 2> splitRing(const FaceRing& ring, std::span<const rays::Point> positions) {
    const std::ptrdiff_t lowest = lowestAmong(ring, positions);
    const auto at = [&](int step) { return ring[(lowest + step) % 4]; };
    Pieces<TriangleNodes, 2> triangles;
    for (int step = 1; step < 3; ++step)
        if (at(0) != at(step) && at(step) != at(step + 1) && at(step + 1) != at(0))
            triangles.add({at(0), at(step), at(step + 1)});
    return triangles;
}

} // namespace

Pieces<TriangleNodes, 2> trianglesOf(const CellCorners& cell, std::span<const rays::Point> positions) {
    if (cell.shape != CellShape::Triangle && cell.shape != CellShape::Quadrangle)
        return {};
    return splitRing({cell.nodes[0], cell.nodes[1], cell.nodes[2], cell.used().back()}, positions);
}

Pieces<rays::Corners, 6> tetrahedraOf(const CellCorners& cell, std::span<const rays::Point> positions) {
    Pieces<rays::Corners, 6> tetrahedra;
    const std::array<int, 8>& nodes = cell.nodes;
    if (cell.shape == CellShape::Tetrahedron)
        tetrahedra.add({nodes[0], nodes[1], nodes[2], nodes[3]});
    const std::span<const FaceRing> faces = facesOfShape(cell.shape);
    const int apex = faces.empty() ? -1 : nodes[lowestAmong(cell.used(), positions)];
    for (const FaceRing& face : faces) {
        const FaceRing ring{nodes[face[0]], nodes[face[1]], nodes[face[2]], nodes[face[3]]};
        if (std::ranges::count(ring, apex) == 0)
            for (const auto& [a, b, c] : splitRing(ring, positions))
                tetrahedra.add({apex, a, b, c});
    }
    return tetrahedra;
}

} // namespace warpfield
