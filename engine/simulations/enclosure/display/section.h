// A plane through the mesh, as triangles in space.
#pragma once

#include "engine/simulations/enclosure/display/edges.h"
#include "kernels/rays/slice.h"

#include <span>

namespace warpfield {

struct Section {
    /// Where the plane crosses the edge between two nodes.
    struct Corner {
        rays::Point at;
        int from = 0;
        int to = 0;
        float share = 0; ///< Of the way.
    };

    rays::Plane plane;
    std::vector<Corner> corners; ///< Three for each triangle.
    std::vector<int> cells;      ///< One for each triangle.
    std::vector<Edge> edges;     ///< Where the faces of the cells meet the plane.

    Section(const rays::Mesh& mesh, const rays::Plane& cut);

    // A value for each corner.
    [[nodiscard]] std::vector<float> fromNodes(std::span<const float> values) const;
    [[nodiscard]] std::vector<float> fromCells(std::span<const float> values) const;
};

} // namespace warpfield
