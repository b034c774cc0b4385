#include "engine/simulations/enclosure/display/edges.h"

#include <algorithm>
#include <span>

namespace warpfield {
namespace {

/// One side of one face.
struct HalfEdge {
    std::pair<int, int> nodes; ///< The lower number first.
    int face;

    auto operator<=>(const HalfEdge&) const = default;
};

/// Adds the edge that `halves` share, unless it lies within a flat wall.
void addEdge(const rays::Mesh& mesh, std::span<const HalfEdge> halves, std::vector<Edge>& outline) {
    constexpr double gentleBend = 0.75; // As cosines.
    constexpr double noBend = 1 - 1e-9;
    Edge edge{mesh.nodes[halves[0].nodes.first], mesh.nodes[halves[0].nodes.second]};
    const rays::Face& one = mesh.faces[halves[0].face];
    // Each face must go on in another of its wall. A sheet has two such pairs, back to back.
    const auto sequelOf = [&](const HalfEdge& half) {
        const rays::Face& face = mesh.faces[half.face];
        return std::ranges::find_if(halves, [&](const HalfEdge& other) {
            const rays::Face& next = mesh.faces[other.face];
            return other != half && next.wall == face.wall && dot(next.normal, face.normal) >= gentleBend;
        });
    };
    if (std::ranges::all_of(halves, [&](const HalfEdge& half) { return sequelOf(half) != halves.end(); })) {
        edge.oneSide = one.normal;
        edge.otherSide = mesh.faces[sequelOf(halves[0])->face].normal;
    }
    if (dot(edge.oneSide, edge.otherSide) < noBend)
        outline.push_back(edge);
}

} // namespace

std::vector<Edge> outlineOf(const rays::Mesh& mesh, const std::function<bool(int face)>& included) {
    std::vector<HalfEdge> halves;
    for (int face = 0; face < std::ssize(mesh.faces); ++face) {
        const rays::Corners& corners = mesh.faces[face].corners;
        for (int side = 0; side < 3 && included(face); ++side)
            halves.push_back({std::minmax(corners[side], corners[(side + 1) % 3]), face});
    }
    std::ranges::sort(halves);

    std::vector<Edge> outline;
    for (auto first = halves.begin(); first != halves.end();) {
        const auto end = std::find_if(first, halves.end(),
                                      [&](const HalfEdge& half) { return half.nodes != first->nodes; });
        addEdge(mesh, {first, end}, outline);
        first = end;
    }
    return outline;
}

} // namespace warpfield
