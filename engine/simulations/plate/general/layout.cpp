#include "engine/simulations/plate/general/layout.h"

#include "engine/simulations/plate/drawing/coverage.h"

namespace warpfield {

Layout::Layout(const PlateSettings& settings)
    : grid(gridOf(settings)), shapes(settings.shapes), matter(grid.nx - 1, grid.ny - 1),
      sources(grid.nx - 1, grid.ny - 1), held(grid.nx, grid.ny) {
    if (settings.fixed)
        paintFixedCells(held, *settings.fixed);
    for (int index = 0; index < std::ssize(shapes); ++index) {
        const DrawnShape& shape = shapes[index];
        const bool holds = shape.ink.kind == ShapeInk::Kind::Fixed;
        bool covers = false;
        forEachCoveredRun(shape, grid, holds ? Lattice::Points : Lattice::Cells,
                          [&](int row, int first, int end) {
                              covers = true;
                              if (holds)
                                  held.paint(row, {first, end, {index}});
                              else
                                  paintCells(index, row, first, end);
                          });
        if (!covers)
            offThePlate.push_back(index);
        // A thin stroke surrounds no point with its cells, and must cut through what is held all the same.
        if (!holds && !shape.filled && shape.width < 2 * std::max(grid.dx(), grid.dy()))
            forEachCoveredRun(shape, grid, Lattice::Points,
                              [&](int row, int first, int end) { held.erase(row, first, end); });
    }
    releaseCoveredPoints();
}

const ShapeInk* Layout::inkOfMatter(int shape) const {
    const bool own = shape == noShape || shapes[shape].ink.kind == ShapeInk::Kind::Erase ||
                     shapes[shape].ink.kind == ShapeInk::Kind::Source;
    return own ? nullptr : &shapes[shape].ink;
}

bool Layout::isVoid(int shape) const {
    return inkOfMatter(shape) != nullptr && shapes[shape].ink.kind != ShapeInk::Kind::Material;
}

void Layout::paintCells(int index, int row, int first, int end) {
    const ShapeInk& ink = shapes[index].ink;
    if (ink.heats())
        sources.paint(row, {first, end, index});
    else
        sources.erase(row, first, end);
    if (ink.kind != ShapeInk::Kind::Source)
        return matter.paint(row, {first, end, index});
    for (const auto& under : std::vector(matter.row(row)))
        if (isVoid(under.label) && under.first < end && under.end > first)
            matter.paint(row, {std::max(first, under.first), std::min(end, under.end), index});
}

/// A point is free again once later shapes have all the cells around it. So a held shape keeps its border
/// with whatever is drawn beside it.
void Layout::releaseCoveredPoints() {
    const auto coveredAfter = [&](int shape, int i, int j) {
        for (int y = std::max(j - 1, 0); y <= std::min(j, grid.ny - 2); ++y)
            for (int x = std::max(i - 1, 0); x <= std::min(i, grid.nx - 2); ++x)
                if (std::max(matter.at(x, y, noShape), sources.at(x, y, noShape)) < shape)
                    return false;
        return true;
    };
    for (int j = 0; j < grid.ny; ++j)
        for (const auto& [first, end, point] : std::vector(held.row(j)))
            for (int i = first; i < end; ++i)
                if (coveredAfter(point.shape, i, j))
                    held.erase(j, i, i + 1);
}

} // namespace warpfield
