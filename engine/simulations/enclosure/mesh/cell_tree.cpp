#include "engine/simulations/enclosure/mesh/cell_tree.h"

#include <algorithm>

namespace warpfield {
namespace {

constexpr std::size_t childrenPerBox = 8;

/// A cell that is inside out, or so flat that its volume is mostly rounding, holds nothing.
bool cellHolds(const rays::Mesh& mesh, std::size_t cell, rays::Point point, double margin) {
    const auto at = [&](int corner) { return mesh.nodes[mesh.cells[cell][corner]]; };
    const double whole = sixVolumes(at(0), at(1), at(2), at(3));
    const double least = margin * whole;
    const double flat = 1e-11 * length(at(1) - at(0)) * length(at(2) - at(0)) * length(at(3) - at(0));
    return whole > flat && sixVolumes(point, at(1), at(2), at(3)) > least &&
           sixVolumes(at(0), point, at(2), at(3)) > least && sixVolumes(at(0), at(1), point, at(3)) > least &&
           sixVolumes(at(0), at(1), at(2), point) > least;
}

} // namespace

CellTree::CellTree(const rays::Mesh& mesh, const Progress& progress) : mesh_(mesh) {
    for (std::size_t count = mesh.cells.size(); levels_.empty() || count > 1; count = levels_.back().size()) {
        std::vector<Box> boxes((count + childrenPerBox - 1) / childrenPerBox);
        for (std::size_t child = 0; child < count; ++child) {
            progress.count("Checking the mesh", 0, 1);
            boxes[child / childrenPerBox].include(levels_.empty() ? boxOf(child) : levels_.back()[child]);
        }
        levels_.push_back(std::move(boxes));
    }
}

CellTree::Box CellTree::boxOf(std::size_t cell) const {
    Box box;
    for (const int node : mesh_.cells[cell])
        box.include(mesh_.nodes[node]);
    return box;
}

const std::vector<int>& CellTree::cellsAround(rays::Point point, double margin) {
    found_.clear();
    if (levels_.back().front().holds(point))
        search(levels_.size() - 1, 0, point, margin);
    return found_;
}

void CellTree::search(std::size_t level, std::size_t parent, rays::Point point, double margin) {
    const std::size_t first = parent * childrenPerBox;
    const std::size_t end =
        std::min(first + childrenPerBox, level == 0 ? mesh_.cells.size() : levels_[level - 1].size());
    for (std::size_t child = first; child < end; ++child)
        if (level > 0 && levels_[level - 1][child].holds(point))
            search(level - 1, child, point, margin);
        else if (level == 0 && boxOf(child).holds(point) && cellHolds(mesh_, child, point, margin))
            found_.push_back(static_cast<int>(child));
}

} // namespace warpfield
