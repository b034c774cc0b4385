#include "kernels/rays/slice.h"

#include <algorithm>

namespace warpfield::rays {
namespace {

using Tetrahedron = std::array<Point, 4>;

/// A segment for each face of a cell that the plane z = 0 cuts.
std::vector<std::array<Point, 2>> outline(const Tetrahedron& corners) {
    std::vector<std::array<Point, 2>> segments;
    for (int side = 0; side < 4; ++side) {
        std::array<Point, 2> ends;
        int found = 0;
        for (int edge = 0; edge < 3; ++edge) {
            const Point p = corners[(side + 1 + edge) % 4];
            const Point q = corners[(side + 1 + (edge + 1) % 3) % 4];
            if ((p.z > 0) != (q.z > 0))
                ends[found++] = p + p.z / (p.z - q.z) * (q - p);
        }
        if (found == 2)
            segments.push_back(ends);
    }
    return segments;
}

/// `corners` are counted in samples, with the plane at z = 0.
void fillSamples(int cell, const Tetrahedron& corners, Slice& slice) {
    const auto [a, b, c, d] = corners;
    const double whole = sixVolumes(a, b, c, d);
    const std::array gradients{1 / whole * cross(c - a, d - a), 1 / whole * cross(d - a, b - a),
                               1 / whole * cross(b - a, c - a)};
    const auto range = [](std::initializer_list<double> values, int samples) {
        return std::pair{static_cast<int>(std::clamp(std::floor(std::min(values)), 0.0, samples + 0.0)),
                         static_cast<int>(std::clamp(std::ceil(std::max(values)), -1.0, samples - 1.0))};
    };
    const auto [firstX, lastX] = range({a.x, b.x, c.x, d.x}, slice.grid.width);
    const auto [firstY, lastY] = range({a.y, b.y, c.y, d.y}, slice.grid.height);
    for (int y = firstY; y <= lastY; ++y)
        for (int x = firstX; x <= lastX; ++x) {
            const Point offset = Point{x + 0.0, y + 0.0, 0} - a;
            const Point w{dot(gradients[0], offset), dot(gradients[1], offset), dot(gradients[2], offset)};
            constexpr double slack = -1e-6;
            if (w.x >= slack && w.y >= slack && w.z >= slack && 1 - w.x - w.y - w.z >= slack)
                slice.samples[static_cast<std::size_t>(y) * slice.grid.width + x] = {cell, w.as<float>()};
        }
}

class CpuSlicePainter final : public SlicePainter {
public:
    explicit CpuSlicePainter(const Mesh& mesh) : mesh_(mesh) {}

    void use(const Slice& slice) override { slice_ = &slice; }

    void paint(std::span<const float> nodeValues, Picture& picture) override {
        std::ranges::transform(slice_->samples,
                               picture.prepare<Picture::HostMemory>(slice_->grid.width, slice_->grid.height),
                               [&](const SliceSample& sample) {
                                   return sample.interpolate(mesh_.cells.data(), nodeValues.data());
                               });
    }

private:
    const Mesh& mesh_;
    const Slice* slice_ = nullptr;
};

} // namespace

double Plane::clearOfFaces(const Mesh& mesh) const {
    const double hair = 1e-7 * (mesh.highest - mesh.lowest)[normal];
    return position + (position > mesh.centre()[normal] ? -hair : hair);
}

Slice cutSlice(const Mesh& mesh, const SliceGrid& grid) {
    const Plane& plane = grid.plane;
    const double position = plane.clearOfFaces(mesh);
    const double perX = (grid.width - 1) / (grid.right - grid.left);
    const double perY = (grid.height - 1) / (grid.top - grid.bottom);

    std::vector<char> above(mesh.nodes.size());
    std::ranges::transform(mesh.nodes, above.begin(),
                           [&](Point node) { return node[plane.normal] > position; });

    Slice slice{grid, std::vector<SliceSample>(static_cast<std::size_t>(grid.width) * grid.height)};
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
        const auto [a, b, c, d] = mesh.cells[cell];
        if ((above[a] + above[b] + above[c] + above[d]) % 4 == 0)
            continue;
        Tetrahedron corners;
        std::ranges::transform(mesh.cells[cell], corners.begin(), [&](int node) {
            const Point p = mesh.nodes[node];
            return Point{p[plane.across()], p[plane.up()], p[plane.normal] - position};
        });
        std::ranges::copy_if(outline(corners), std::back_inserter(slice.edges), [&](const auto& ends) {
            return length(ends[1] - ends[0]) > 1e-5 * mesh.diameter();
        });
        for (Point& corner : corners)
            corner = {(corner.x - grid.left) * perX, (corner.y - grid.bottom) * perY, corner.z};
        fillSamples(cell, corners, slice);
    }
    return slice;
}

std::unique_ptr<SlicePainter> makeSlicePainter(Processor processor, const Mesh& mesh) {
    return processor == Processor::Cuda ? makeCudaSlicePainter(mesh)
                                        : std::make_unique<CpuSlicePainter>(mesh);
}

} // namespace warpfield::rays
