// The built-in meshes. Each is a grid of cubes, cut into six tetrahedra apiece and bent into shape.
#pragma once

#include "kernels/rays/mesh.h"

namespace warpfield::rays {

enum class Shape {
    Box,       ///< One corner at the origin.
    Sphere,    ///< Centred on the origin.
    Cylinder,  ///< Standing on the origin, along z.
    Furnace,   ///< The box without its upper right quarter: an L, as seen from the front.
    Combustor, ///< The box with a round tube along z, at 0.7 of its length and half of its width.
};

/// `points` along each side of the grid, and the `extent` of the bounding box in metres.
RawMesh makeShape(Shape shape, std::array<int, 3> points, Point extent);

} // namespace warpfield::rays
