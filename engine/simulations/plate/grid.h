// Where the points of a plate lie.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/plate/settings.h"

namespace warpfield {

struct PlateGrid {
    int nx = 0; ///< Points.
    int ny = 0;
    double width = 1;
    double height = 1;

    [[nodiscard]] double dx() const { return width / (nx - 1); }
    [[nodiscard]] double dy() const { return height / (ny - 1); }
    [[nodiscard]] double x(double column) const { return width * column / (nx - 1); }
    [[nodiscard]] double y(double row) const { return height * row / (ny - 1); }
    [[nodiscard]] Region domain() const { return {0, width, 0, height}; }
    [[nodiscard]] double points() const { return static_cast<double>(nx) * ny; }
    /// A place, counted in spacings from the origin.
    [[nodiscard]] QPointF inSpacings(QPointF place) const;
    /// Whether they are so to the last digits, as they always are without an extent.
    [[nodiscard]] bool hasSquareCells() const { return std::abs(dx() - dy()) <= 1e-12 * dx(); }
};

/// Without an extent the plate is 1 wide, and its cells are square. With one, a size that names no rows gets
/// those that make the cells as nearly square as the height allows.
PlateGrid gridOf(const PlateSettings& settings);

} // namespace warpfield
