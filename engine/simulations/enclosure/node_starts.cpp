#include "engine/simulations/enclosure/node_starts.h"

#include "kernels/rays/enclosure.h"

#include <map>

namespace warpfield {
namespace {

rays::Location cornerOf(const rays::Mesh& mesh, int cell, int node) {
    rays::Location location{cell};
    location.weights[std::ranges::find(mesh.cells[cell], node) - mesh.cells[cell].begin()] = 1;
    return location;
}

/// Takes `seed` out of `cells`, with all of them that it reaches through their faces.
std::vector<int> takeConnected(const rays::Mesh& mesh, int seed, std::vector<int>& cells) {
    std::vector<int> side{seed};
    std::erase(cells, seed);
    for (std::size_t next = 0; next < side.size(); ++next)
        for (const int neighbour : mesh.neighbours[side[next]])
            if (std::erase(cells, neighbour) > 0)
                side.push_back(neighbour);
    return side;
}

double volumeOfCells(const rays::Mesh& mesh, const std::vector<int>& cells) {
    double volume = 0;
    for (const int cell : cells)
        volume += mesh.volume(cell);
    return volume;
}

} // namespace

NodeStarts nodeStarts(const rays::Mesh& mesh) {
    std::vector<bool> onSheet(mesh.nodes.size());
    for (const rays::Face& face : mesh.faces)
        for (int corner = 0; corner < 3 && face.twin >= 0; ++corner)
            onSheet[face.corners[corner]] = true;

    NodeStarts starts{std::vector<rays::Location>(mesh.nodes.size()), {}};
    std::vector<double> roundest(mesh.nodes.size(), -std::numeric_limits<double>::infinity());
    std::map<int, std::vector<int>> cellsAround;
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
        const double shape = rays::roundness(mesh, cell);
        for (const int node : mesh.cells[cell]) {
            if (onSheet[node])
                cellsAround[node].push_back(cell);
            if (shape > roundest[node]) {
                roundest[node] = shape;
                starts.first[node] = cornerOf(mesh, cell, node);
            }
        }
    }

    for (auto& [node, cells] : cellsAround) {
        const double volume = volumeOfCells(mesh, cells);
        takeConnected(mesh, starts.first[node].cell, cells);
        while (!cells.empty() && volume > 0) {
            const int cell =
                std::ranges::max(cells, {}, [&](int other) { return rays::roundness(mesh, other); });
            const double share = volumeOfCells(mesh, takeConnected(mesh, cell, cells)) / volume;
            starts.further.push_back({node, cornerOf(mesh, cell, node), share});
        }
    }
    return starts;
}

} // namespace warpfield
