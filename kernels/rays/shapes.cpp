#include "kernels/rays/shapes.h"

#include <algorithm>

namespace warpfield::rays {
namespace {

using Index = std::array<int, 3>;

/// From the cube [−1, 1]³ to the shape, in units of its extent.
Point bend(Shape shape, Point p) {
    if (shape == Shape::Box || shape == Shape::Furnace)
        return 0.5 * (p + Point{1, 1, 1});
    // Each square shell of the grid shrinks onto the circle or the sphere that fits inside it.
    const Point radial{p.x, p.y, shape == Shape::Sphere ? p.z : 0};
    const double shell = std::max({std::abs(radial.x), std::abs(radial.y), std::abs(radial.z)});
    const Point round = shell > 0 ? 0.5 * shell / length(radial) * radial : Point{};
    return {round.x, round.y, shape == Shape::Sphere ? round.z : 0.5 * (p.z + 1)};
}

/// One of the two axes across a combustor's tube. Its grid lines fall on the sides of a hole, which becomes
/// the tube, and on those of a frame of three times the size, within which the grid bends.
class TubeAxis {
public:
    /// `centre` and `radius` are parts of the axis's length, and `lines` the parts of the grid that come
    /// before each of those four sides.
    TubeAxis(int points, double centre, double radius, std::array<double, 4> lines)
        : centre_(centre),
          radius_(radius), places_{
                               0, centre - 3 * radius, centre - radius, centre + radius, centre + 3 * radius,
                               1} {
        indices_[5] = points - 1;
        for (int side = 1; side < 5; ++side)
            indices_[side] = std::clamp(static_cast<int>(std::lround(lines[side - 1] * (points - 1))),
                                        indices_[side - 1] + 1, points - 6 + side);
    }

    /// From the tube's centre, in half widths of the hole.
    [[nodiscard]] double offset(int index) const {
        const auto after =
            std::min<std::ptrdiff_t>(std::ranges::upper_bound(indices_, index) - indices_.begin(), 5);
        const double part =
            static_cast<double>(index - indices_[after - 1]) / (indices_[after] - indices_[after - 1]);
        return (std::lerp(places_[after - 1], places_[after], part) - centre_) / radius_;
    }
    [[nodiscard]] double centre() const { return centre_; }
    [[nodiscard]] double radius() const { return radius_; }
    [[nodiscard]] bool cubeIsInHole(int index) const { return index >= indices_[2] && index < indices_[3]; }
    [[nodiscard]] int middle() const { return (indices_[2] + indices_[3]) / 2; }

private:
    double centre_;
    double radius_;
    std::array<double, 6> places_;
    std::array<int, 6> indices_{};
};

/// Numbers the six walls of a box from left to top.
int sideOf(Point inwards) {
    const int axis = std::abs(inwards.x) > 0.5 ? 0 : std::abs(inwards.y) > 0.5 ? 1 : 2;
    return 2 * axis + (inwards[axis] > 0 ? 0 : 1);
}

void nameWalls(Shape shape, Point extent, RawMesh& mesh) {
    switch (shape) {
    case Shape::Box:
        mesh.wallNames = {"left", "right", "front", "back", "bottom", "top"};
        mesh.wallAt = [](Point, Point normal) { return sideOf(normal); };
        break;
    case Shape::Combustor:     // It names its own.
    case Shape::Sphere: break; // One wall, under the name that any unnamed boundary gets.
    case Shape::Cylinder:
        mesh.wallNames = {"side", "bottom", "top"};
        mesh.wallAt = [](Point, Point normal) { return std::max(sideOf(normal) - 3, 0); };
        break;
    case Shape::Furnace:
        mesh.wallNames = {"burner", "hearth", "arch", "sides", "stack", "outlet"};
        mesh.wallAt = [extent](Point centre, Point normal) {
            constexpr std::array lower{4, 0, 3, 3, 1, 2};
            constexpr std::array upper{4, 4, 3, 3, 1, 5};
            return (centre.z > 0.500001 * extent.z ? upper : lower)[sideOf(normal)];
        };
        break;
    }
}

/// The six tetrahedra around a cube's diagonal (Freudenthal 1942). The diagonal points away from the middle
/// of the grid, so that bending it flattens no cell, and the mesh is as symmetric as the shape.
void cutCube(Index cube, Index points, Index middle, std::vector<Corners>& cells) {
    const Index strides{1, points[0], points[0] * points[1]};
    Index steps{};
    int inner = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const bool rising = cube[axis] >= middle[axis];
        inner += (cube[axis] + (rising ? 0 : 1)) * strides[axis];
        steps[axis] = rising ? strides[axis] : -strides[axis];
    }
    Index order{0, 1, 2};
    do {
        const int second = inner + steps[order[0]];
        const int third = second + steps[order[1]];
        cells.push_back({inner, second, third, third + steps[order[2]]});
    } while (std::next_permutation(order.begin(), order.end()));
}

RawMesh makeCombustor(Index points, Point extent) {
    if (points[0] < 7 || points[1] < 7)
        throw InputError("The combustor needs a size of at least 7 along x and y.");
    const TubeAxis x(points[0], 0.7, 0.05, {0.4, 0.55, 0.72, 0.87});
    const TubeAxis y(points[1], 0.5, 0.1, {0.13, 0.32, 0.68, 0.87});
    const Point centre{x.centre() * extent.x, y.centre() * extent.y, 0};
    const double radius = std::min(x.radius() * extent.x, y.radius() * extent.y);

    RawMesh mesh;
    for (int k = 0; k < points[2]; ++k)
        for (int j = 0; j < points[1]; ++j)
            for (int i = 0; i < points[0]; ++i) {
                const Point offset{x.offset(i), y.offset(j), 0};
                Point node{offset.x * x.radius() * extent.x, offset.y * y.radius() * extent.y, 0};
                // The square shells around the hole turn from a circle into the frame.
                if (const double shell = std::max(std::abs(offset.x), std::abs(offset.y));
                    shell > 0.5 && shell < 3)
                    node = (3 - shell) / 2 * radius / length(offset) * offset +
                           (shell - 1) / 2 * 3 / shell * node;
                const auto within = [](double value, double size) { return std::clamp(value, 0.0, size); };
                mesh.nodes.push_back({i == 0 ? 0 : within(centre.x + node.x, extent.x),
                                      j == 0 ? 0 : within(centre.y + node.y, extent.y),
                                      extent.z * k / (points[2] - 1)});
                if (i + 1 < points[0] && j + 1 < points[1] && k + 1 < points[2] &&
                    !(x.cubeIsInHole(i) && y.cubeIsInHole(j)))
                    cutCube({i, j, k}, points, {x.middle(), y.middle(), (points[2] - 1) / 2}, mesh.cells);
            }
    mesh.wallNames = {"burner", "outlet", "casing", "tube"};
    mesh.wallAt = [=](Point at, Point normal) {
        const bool onTube =
            std::abs(normal.z) < 0.5 && std::hypot(at.x - centre.x, at.y - centre.y) < 1.5 * radius;
        return onTube ? 3 : std::min(sideOf(normal), 2);
    };
    return mesh;
}

} // namespace

RawMesh makeShape(Shape shape, Index points, Point extent) {
    if (shape == Shape::Combustor)
        return makeCombustor(points, extent);
    if (shape != Shape::Box && std::ranges::min(points) < 3)
        throw InputError("Every shape but the box needs a size of at least 3.");
    const auto coordinate = [&](int axis, int index) {
        const int last = points[axis] - 1;
        const int middle = last / 2;
        if (shape != Shape::Furnace)
            return 2.0 * index / last - 1;
        // The inner corner of the L stays in the middle, even for an odd number of cubes.
        return static_cast<double>(index - middle) / (index < middle ? middle : last - middle);
    };

    const Index middleOfGrid{(points[0] - 1) / 2, (points[1] - 1) / 2, (points[2] - 1) / 2};
    RawMesh mesh;
    for (int k = 0; k < points[2]; ++k)
        for (int j = 0; j < points[1]; ++j)
            for (int i = 0; i < points[0]; ++i) {
                const Point p{coordinate(0, i), coordinate(1, j), coordinate(2, k)};
                const Point bent = bend(shape, p);
                mesh.nodes.push_back({bent.x * extent.x, bent.y * extent.y, bent.z * extent.z});
                const bool cutAway = shape == Shape::Furnace && p.x >= 0 && p.z >= 0;
                if (i + 1 < points[0] && j + 1 < points[1] && k + 1 < points[2] && !cutAway)
                    cutCube({i, j, k}, points, middleOfGrid, mesh.cells);
            }
    nameWalls(shape, extent, mesh);
    return mesh;
}

} // namespace warpfield::rays
