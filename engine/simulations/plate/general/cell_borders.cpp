#include "engine/simulations/plate/general/cell_borders.h"

namespace warpfield {
namespace {

using Lines = std::vector<QLineF>;

/// Joins the sides of cells along one grid line into as few lines as will do.
class LineJoiner {
public:
    void take(Lines* lines, const QLineF& side) {
        if (std::exchange(open_, lines) == lines)
            return (*lines)[index_].setP2(side.p2());
        index_ = lines->size();
        lines->push_back(side);
    }

private:
    Lines* open_ = nullptr;
    std::size_t index_ = 0;
};

/// `linesBetween(a, b)` gives the list that takes a side between two different shapes, or null.
template <typename Choose>
void traceBorders(const Runs<int>& cells, const PlateGrid& grid, const Choose& linesBetween) {
    if (cells.empty())
        return;
    const auto between = [&](int a, int b) { return a == b ? nullptr : linesBetween(a, b); };
    std::vector<int> below;
    std::vector<LineJoiner> upright(cells.columns());
    for (int j = 0; j < cells.rows(); ++j) {
        std::vector<int> row(cells.columns(), noShape);
        for (const auto& [first, end, shape] : cells.row(j))
            std::fill(row.begin() + first, row.begin() + end, shape);
        LineJoiner level;
        const double bottom = grid.y(j);
        const double top = grid.y(j + 1);
        for (int i = 0; i < cells.columns(); ++i) {
            if (Lines* lines = j > 0 ? between(below[i], row[i]) : nullptr)
                level.take(lines, {grid.x(i), bottom, grid.x(i + 1), bottom});
            else
                level = {};
            if (Lines* lines = i > 0 ? between(row[i - 1], row[i]) : nullptr)
                upright[i].take(lines, {grid.x(i), bottom, grid.x(i), top});
            else
                upright[i] = {};
        }
        below = std::move(row);
    }
}

} // namespace

Overlay cellBordersOf(const Layout& layout) {
    Overlay borders;
    traceBorders(layout.matter, layout.grid, [&](int a, int b) -> Lines* {
        const ShapeInk own{.kind = ShapeInk::Kind::Erase};
        const ShapeInk& one = layout.inkOfMatter(a) != nullptr ? *layout.inkOfMatter(a) : own;
        const ShapeInk& other = layout.inkOfMatter(b) != nullptr ? *layout.inkOfMatter(b) : own;
        const auto either = [&](ShapeInk::Kind kind) { return one.kind == kind || other.kind == kind; };
        if (one == other)
            return nullptr;
        if (either(ShapeInk::Kind::Fluid))
            return &borders.fluids;
        return either(ShapeInk::Kind::Insulator) ? &borders.insulating : &borders.materials;
    });
    traceBorders(layout.sources, layout.grid, [&](int, int) { return &borders.sources; });
    return borders;
}

} // namespace warpfield
