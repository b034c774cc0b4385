// Finds all the cells that hold a point, in a time that grows with the logarithm of their number.
#pragma once

#include "kernels/rays/mesh.h"

namespace warpfield {

/// A tree of bounding boxes over runs of cells. It needs no sorting, since cells that are near in a mesh's
/// order are near in space.
class CellTree {
public:
    CellTree(const rays::Mesh& mesh, const Progress& progress);

    /// The cells in which each corner's weight at `point` is above `margin`. Valid until the next call.
    const std::vector<int>& cellsAround(rays::Point point, double margin);

private:
    using Box = rays::Bounds;

    [[nodiscard]] Box boxOf(std::size_t cell) const;
    void search(std::size_t level, std::size_t parent, rays::Point point, double margin);

    const rays::Mesh& mesh_;
    std::vector<std::vector<Box>> levels_; ///< From the boxes of a few cells up to the one box of all.
    std::vector<int> found_;
};

} // namespace warpfield
