// The cells in which the rays of the nodes start.
#pragma once

#include "kernels/rays/mesh.h"

namespace warpfield {

/// A node on a sheet sees something else from each side of it, so each side has rays of its own.
struct FurtherSide {
    int node = 0;
    rays::Location start;
    double share = 0; ///< Of the volume around the node.
};

struct NodeStarts {
    std::vector<rays::Location> first; ///< For each node, in the roundest cell around it.
    std::vector<FurtherSide> further;  ///< In the order of their nodes.
};

NodeStarts nodeStarts(const rays::Mesh& mesh);

} // namespace warpfield
