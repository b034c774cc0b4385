// The cells of a mesh file, of every shape and order, under VTK's numbers for their types.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace warpfield {

/// The values are VTK's types for the linear cells.
enum class CellShape : std::uint8_t {
    Point = 1,
    Line = 3,
    Triangle = 5,
    Polygon = 7, ///< Any other piece of surface.
    Quadrangle = 9,
    Tetrahedron = 10,
    Hexahedron = 12,
    Prism = 13,
    Pyramid = 14,
};

constexpr bool isSolid(CellShape shape) {
    return shape >= CellShape::Tetrahedron;
}

constexpr bool isSurface(CellShape shape) {
    return shape >= CellShape::Triangle && !isSolid(shape);
}

/// None for a polygon, which may have any number.
int cornerCount(CellShape shape);

/// A cell without its nodes of higher order. The corners go round the base, and then round the top.
struct CellCorners {
    CellShape shape = CellShape::Point;
    std::array<int, 8> nodes{};

    [[nodiscard]] std::span<const int> used() const { return std::span(nodes).first(cornerCount(shape)); }
};

class CellList {
public:
    /// Refuses a type that is no known cell, and too few nodes. The corners come first among the nodes.
    void add(std::int64_t type, std::span<const int> nodes);
    void add(CellShape shape, std::span<const int> nodes) { add(static_cast<int>(shape), nodes); }

    [[nodiscard]] int size() const { return static_cast<int>(types_.size()); }
    [[nodiscard]] std::uint8_t type(int cell) const { return types_[cell]; }
    [[nodiscard]] CellShape shape(int cell) const { return shapes_[cell]; }
    [[nodiscard]] std::span<const int> nodes(int cell) const {
        return {nodes_.begin() + starts_[cell], nodes_.begin() + starts_[cell + 1]};
    }
    [[nodiscard]] CellCorners corners(int cell) const;
    /// How many nodes all the cells before this one list. `cell` may be size().
    [[nodiscard]] int start(int cell) const { return starts_[cell]; }

private:
    std::vector<std::uint8_t> types_;
    std::vector<CellShape> shapes_;
    std::vector<int> starts_{0};
    std::vector<int> nodes_;
};

} // namespace warpfield
