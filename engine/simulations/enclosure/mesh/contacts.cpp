#include "engine/simulations/enclosure/mesh/contacts.h"

#include "engine/simulations/enclosure/mesh/cell_tree.h"

#include <algorithm>
#include <cmath>

namespace warpfield {
namespace {

constexpr auto contactStage = "Checking the mesh";

// Distances from a face, as parts of the root of its area.
constexpr double crackWidth = 1e-4;   // No solid is meant to be so thin.
constexpr double seamWidth = 0.02;    // Nor so thin, if it also cuts the gas in two.
constexpr double leastOverlap = 1e-3; // Rounded coordinates explain less.
constexpr double facetOverlap = 0.15; // Two meshes of one curved surface explain less.

/// The cell that is this neighbour, or that lies behind this side of a sheet. −1 at any other wall.
int cellBeyond(const rays::Mesh& mesh, int neighbour) {
    if (neighbour >= 0)
        return neighbour;
    const int twin = mesh.faces[~neighbour].twin;
    return twin < 0 ? -1 : mesh.faces[twin].cell;
}

/// For each cell, the first of the cells that a ray could reach from it, were there no sheets.
std::vector<int> bodiesOf(const rays::Mesh& mesh, const Progress& progress) {
    // Each cell points to an earlier one of its body, or to itself. This keeps to the order of memory.
    std::vector<int> bodies(mesh.cells.size());
    const auto firstOf = [&](int cell) {
        while (bodies[cell] != cell)
            cell = bodies[cell] = bodies[bodies[cell]];
        return cell;
    };
    for (int cell = 0; cell < std::ssize(bodies); ++cell) {
        progress.count(contactStage, 0, 1);
        bodies[cell] = cell;
        for (const int neighbour : mesh.neighbours[cell])
            if (const int other = cellBeyond(mesh, neighbour); other >= 0 && other < cell) {
                const int one = firstOf(cell);
                const int another = firstOf(other);
                bodies[std::max(one, another)] = std::min(one, another);
            }
    }
    for (int& body : bodies)
        body = bodies[body];
    return bodies;
}

} // namespace

Contacts findContacts(const rays::Mesh& mesh, const std::vector<bool>& isOnSolid, const Progress& progress) {
    CellTree tree(mesh, progress);
    const std::vector<int> bodies = bodiesOf(mesh, progress);
    const bool severalBodies = std::ranges::max(bodies) > 0;
    std::vector<bool> seen(mesh.nodes.size());
    Contacts contacts;
    for (std::size_t index = 0; index < mesh.faces.size(); ++index) {
        progress.count(contactStage, index, mesh.faces.size());
        const rays::Face& face = mesh.faces[index];
        for (int corner = 0; corner < 3 && !contacts.overlap; ++corner) {
            const int node = face.corners[corner];
            if (!seen[node] &&
                std::ranges::any_of(tree.cellsAround(mesh.nodes[node], leastOverlap), [&](int cell) {
                    return std::ranges::count(mesh.cells[cell], node) == 0;
                }))
                contacts.overlap = mesh.nodes[node];
            seen[node] = true;
        }

        const rays::Point a = mesh.nodes[face.corners[0]];
        const rays::Point ab = mesh.nodes[face.corners[1]] - a;
        const rays::Point ac = mesh.nodes[face.corners[2]] - a;
        if (face.area <= 1e-6 * (dot(ab, ab) + dot(ac, ac))) // A needle's normal is mostly rounding.
            continue;
        // The very centre of a face often lies between two cells of a regular mesh.
        const rays::Point middle = a + 0.3183 * ab + 0.3679 * ac;
        const auto cellsAt = [&](double depth) -> const std::vector<int>& {
            constexpr double rounding = 1e-9;
            return tree.cellsAround(middle + depth * std::sqrt(face.area) * face.normal, rounding);
        };
        const auto isForeign = [&](int cell) { return bodies[cell] != bodies[face.cell]; };
        if (!contacts.overlap && cellsAt(leastOverlap).size() > 1)
            contacts.overlap = middle;
        if (!contacts.unjoined && face.twin < 0 && !isOnSolid[index] &&
            (!cellsAt(-crackWidth).empty() ||
             (severalBodies && std::ranges::any_of(cellsAt(-seamWidth), isForeign))) &&
            cellsAt(facetOverlap).size() < 2)
            contacts.unjoined = middle;
    }
    return contacts;
}

} // namespace warpfield
