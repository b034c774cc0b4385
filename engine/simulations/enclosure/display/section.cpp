#include "engine/simulations/enclosure/display/section.h"

#include <algorithm>

namespace warpfield {

Section::Section(const rays::Mesh& mesh, const rays::Plane& cut) : plane(cut) {
    const double position = plane.clearOfFaces(mesh);
    std::vector<char> above(mesh.nodes.size());
    std::ranges::transform(mesh.nodes, above.begin(),
                           [&](rays::Point node) { return node[plane.normal] > position; });
    const auto crossing = [&](int from, int to) {
        const rays::Point start = mesh.nodes[from];
        const rays::Point way = mesh.nodes[to] - start;
        const double share = (position - start[plane.normal]) / way[plane.normal];
        return Corner{start + share * way, from, to, static_cast<float>(share)};
    };
    const double tooShortToSee = 1e-5 * mesh.diameter();
    const auto add = [&](int cell, std::initializer_list<Corner> polygon) {
        const std::span ring(polygon);
        for (std::size_t next = 2; next < ring.size(); ++next) {
            corners.insert(corners.end(), {ring[0], ring[next - 1], ring[next]});
            cells.push_back(cell);
        }
        for (std::size_t side = 0; side < ring.size(); ++side)
            if (const Edge edge{ring[side].at, ring[(side + 1) % ring.size()].at};
                length(edge.to - edge.from) > tooShortToSee)
                edges.push_back(edge);
    };

    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
        rays::Corners nodes = mesh.cells[cell];
        const int lifted = above[nodes[0]] + above[nodes[1]] + above[nodes[2]] + above[nodes[3]];
        if (lifted % 4 == 0)
            continue;
        std::ranges::sort(nodes, {}, [&](int node) { return above[node]; });
        const auto [a, b, c, d] = nodes;
        if (lifted == 1)
            add(cell, {crossing(a, d), crossing(b, d), crossing(c, d)});
        else if (lifted == 2)
            add(cell, {crossing(a, c), crossing(a, d), crossing(b, d), crossing(b, c)});
        else
            add(cell, {crossing(a, b), crossing(a, c), crossing(a, d)});
    }
}

std::vector<float> Section::fromNodes(std::span<const float> values) const {
    std::vector<float> found(corners.size());
    std::ranges::transform(corners, found.begin(), [&](const Corner& corner) {
        return values[corner.from] + corner.share * (values[corner.to] - values[corner.from]);
    });
    return found;
}

std::vector<float> Section::fromCells(std::span<const float> values) const {
    std::vector<float> found(corners.size());
    for (std::size_t corner = 0; corner < found.size(); ++corner)
        found[corner] = values[cells[corner / 3]];
    return found;
}

} // namespace warpfield
