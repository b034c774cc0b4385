// A tetrahedral mesh whose cells know their neighbours.
#pragma once

#include "kernels/progress.h"
#include "kernels/rays/vector.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace warpfield::rays {

using Corners = std::array<int, 4>;
using Weights = std::array<double, 4>;

constexpr std::size_t mostCells = 100'000'000;

/// A mesh as a file or a built-in shape gives it: in any order, with either orientation, in metres.
struct RawMesh {
    struct Triangle {
        std::array<int, 3> corners;
        int wall;
    };

    std::vector<Point> nodes;
    std::vector<Corners> cells;
    std::vector<std::string> wallNames;
    /// Names part of the boundary. Triangles that lie inside the mesh are ignored.
    std::vector<Triangle> triangles;
    /// Names a face of the boundary, from its centre and its inward normal, if no triangle does.
    std::function<int(Point centre, Point normal)> wallAt;
};

/// A box along the axes. It is empty at first.
struct Bounds {
    static constexpr double far = std::numeric_limits<double>::infinity();
    Point lowest{far, far, far};
    Point highest{-far, -far, -far};

    void include(const Bounds& other) {
        lowest = {std::min(lowest.x, other.lowest.x), std::min(lowest.y, other.lowest.y),
                  std::min(lowest.z, other.lowest.z)};
        highest = {std::max(highest.x, other.highest.x), std::max(highest.y, other.highest.y),
                   std::max(highest.z, other.highest.z)};
    }
    void include(Point point) { include({point, point}); }
    [[nodiscard]] bool holds(Point point) const {
        return point.x >= lowest.x && point.x <= highest.x && point.y >= lowest.y && point.y <= highest.y &&
               point.z >= lowest.z && point.z <= highest.z;
    }
};

struct Face {
    int cell = 0;
    /// The cell's corners, positively oriented. The first three are the face; the last lies off it.
    Corners corners{};
    int wall = 0;
    double area = 0;
    Point normal;  ///< Into the gas.
    int twin = -1; ///< The other side, if this is one side of a sheet.
};

struct Location {
    int cell = 0;
    Weights weights{}; ///< Of the cell's corners.
};

struct Mesh {
    /// Along a space-filling curve, so that what is near in space is near in memory.
    std::vector<Point> nodes;
    /// Positively oriented.
    std::vector<Corners> cells;
    /// For each cell, what lies opposite its corner with the lowest number, the next lowest, and so on:
    /// another cell, or ~f for face f of the boundary.
    std::vector<Corners> neighbours;
    std::vector<Face> faces;
    std::vector<std::string> wallNames;

    /// Where each node and cell stood in the raw mesh.
    std::vector<int> rawNodes;
    std::vector<int> rawCells;

    Point lowest;
    Point highest;

    [[nodiscard]] Point centre() const { return 0.5 * (lowest + highest); }
    [[nodiscard]] double diameter() const { return length(highest - lowest); }
    [[nodiscard]] double volume(int cell) const;
    [[nodiscard]] Point centroid(int cell) const;
    [[nodiscard]] Point centre(const Face& face) const;
    [[nodiscard]] Point pointAt(const Location& location) const;
    /// Of a point in the cell, or just outside it. None is negative, and they add up to 1 even in a flat
    /// cell.
    [[nodiscard]] Weights weightsAt(int cell, Point point) const;
    /// None if the point is outside. A point on a wall counts as inside.
    [[nodiscard]] std::optional<Location> locate(Point point) const;
};

/// Drops unused nodes and repeated cells, sorts, orients, and finds the neighbours and the boundary.
Mesh connect(RawMesh raw, const Progress& progress = {});

/// Parts the two cells at each inner face that is `chosen` as seen from either side, and adds twin faces
/// there to the first wall. The nodes stay shared.
void cutAlong(Mesh& mesh, const std::function<bool(const Face&)>& chosen);

/// The point of a face that is nearest to `point`.
Point nearestPoint(const Mesh& mesh, const Face& face, Point point);
/// Of the two sides of a sheet, it is the one that looks at `point`.
int nearestFace(const Mesh& mesh, Point point);

} // namespace warpfield::rays
