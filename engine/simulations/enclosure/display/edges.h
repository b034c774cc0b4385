// The straight lines of the 3D view.
#pragma once

#include "kernels/rays/mesh.h"

#include <functional>

namespace warpfield {

/// It is drawn unless its two sides both look towards the viewer, or both away. So the edges of a curved wall
/// show just where they are its silhouette, and an edge without sides always shows.
struct Edge {
    rays::Point from;
    rays::Point to;
    rays::Point oneSide{}; ///< The normals of the faces that meet in it.
    rays::Point otherSide{};

    [[nodiscard]] bool showsFrom(rays::Point viewer) const {
        return dot(oneSide, viewer) * dot(otherSide, viewer) <= 0;
    }
};

/// Of the faces that are `included`: their rim, their sharp bends, the borders between their walls, and all
/// that may be a silhouette.
std::vector<Edge> outlineOf(const rays::Mesh& mesh, const std::function<bool(int face)>& included);

} // namespace warpfield
