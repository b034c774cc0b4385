// A plane through the mesh, as a picture.
#pragma once

#include "kernels/execution.h"
#include "kernels/picture.h"
#include "kernels/rays/mesh.h"

#include <limits>

namespace warpfield::rays {

struct Plane {
    int normal = 2; ///< The axis that it is at right angles to.
    double position = 0;

    /// The axes that run to the right and upwards in its picture.
    [[nodiscard]] int across() const { return normal == 0 ? 1 : 0; }
    [[nodiscard]] int up() const { return normal == 2 ? 1 : 2; }
    /// The position a hair off, towards the middle, where it lies neither on a wall nor on a layer of faces.
    [[nodiscard]] double clearOfFaces(const Mesh& mesh) const;
    bool operator==(const Plane&) const = default;
};

/// A grid of samples on a plane, from (left, bottom) to (right, top).
struct SliceGrid {
    Plane plane;
    double left = 0, right = 1, bottom = 0, top = 1;
    int width = 2, height = 2;

    bool operator==(const SliceGrid&) const = default;
};

/// Where a sample lies: its cell, or −1 outside, and the weights of the cell's last three corners.
struct alignas(16) SliceSample {
    int cell = -1;
    Vector<float> weights;

    WARPFIELD_HD float interpolate(const Corners* cells, const float* nodeValues) const {
        if (cell < 0)
            return std::numeric_limits<float>::quiet_NaN();
        const auto [a, b, c, d] = cells[cell];
        const float first = nodeValues[a];
        return first + dot(weights, {nodeValues[b] - first, nodeValues[c] - first, nodeValues[d] - first});
    }
};

struct Slice {
    SliceGrid grid;
    std::vector<SliceSample> samples;
    /// Where the faces of the cells meet the plane: x across, y up.
    std::vector<std::array<Point, 2>> edges;
};

Slice cutSlice(const Mesh& mesh, const SliceGrid& grid);

/// Turns values at the nodes into a picture, in the memory of one processor.
class SlicePainter {
public:
    virtual ~SlicePainter() = default;
    /// The slice must outlive its use.
    virtual void use(const Slice& slice) = 0;
    virtual void paint(std::span<const float> nodeValues, Picture& picture) = 0;
};

std::unique_ptr<SlicePainter> makeCudaSlicePainter(const Mesh& mesh);
std::unique_ptr<SlicePainter> makeSlicePainter(Processor processor, const Mesh& mesh);

} // namespace warpfield::rays
