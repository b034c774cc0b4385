#include "engine/simulations/plate/drawing/marks.h"

#include "engine/formats/matrix_csv.h"
#include "engine/simulations/plate/conditions/plate_formula.h"
#include "engine/simulations/plate/drawing/coverage.h"

#include <cmath>

namespace warpfield {
namespace {

relax::Ink inkOfMark(const InkedPoint& point, const std::vector<DrawnShape>& shapes) {
    if (point.shape == fixedMatrixShape || shapes[point.shape].ink.kind == ShapeInk::Kind::Fixed)
        return relax::Ink::Fixed;
    return shapes[point.shape].ink.heats() ? relax::Ink::Source : relax::Ink::Insulator;
}

} // namespace

void paintFixedCells(Runs<InkedPoint>& points, const FixedCells& cells) {
    const auto nearestCell = [](qint64 point, qint64 points, qint64 count) {
        return static_cast<int>((2 * point * (count - 1) + points - 1) / (2 * (points - 1)));
    };
    // The columns of the plate that each column of the matrix covers.
    std::vector<Runs<InkedPoint>::Run> spans(cells.columns);
    for (int i = 0; i < points.columns(); ++i) {
        auto& span = spans[nearestCell(i, points.columns(), cells.columns)];
        span.first = span.end == 0 ? i : span.first;
        span.end = i + 1;
    }
    for (int j = 0; j < points.rows(); ++j) {
        const int row = nearestCell(points.rows() - 1 - j, points.rows(), cells.rows);
        for (int column = 0; column < cells.columns; ++column)
            if (const auto& span = spans[column]; span.end > 0 && !std::isnan(cells.at(column, row)))
                points.paint(j, {span.first, span.end, {fixedMatrixShape, cells.at(column, row)}});
    }
}

Runs<InkedPoint> inkedPointsOf(const PlateSettings& settings) {
    const PlateGrid grid = gridOf(settings);
    Runs<InkedPoint> points(grid.nx, grid.ny);
    if (settings.fixed)
        paintFixedCells(points, *settings.fixed);
    for (int index = 0; index < std::ssize(settings.shapes); ++index) {
        const DrawnShape& shape = settings.shapes[index];
        const InkedPoint inked{index, plainNumber(shape.ink.value).value_or(0)};
        forEachCoveredRun(shape, grid, Lattice::Points, [&](int row, int first, int end) {
            if (shape.ink.kind == ShapeInk::Kind::Erase)
                points.erase(row, first, end);
            else
                points.paint(row, {first, end, inked});
        });
    }
    return points;
}

std::vector<relax::Mark> marksOf(const Runs<InkedPoint>& points, const std::vector<DrawnShape>& shapes) {
    std::vector<relax::Mark> marks;
    for (int j = 0; j < points.rows(); ++j)
        for (const auto& [first, end, inked] : points.row(j)) {
            const relax::Mark mark{j, first, end, inkOfMark(inked, shapes), inked.value};
            const relax::Mark last = marks.empty() ? relax::Mark() : marks.back();
            if (last.row == j && last.endColumn == first && last.ink == mark.ink && last.value == mark.value)
                marks.back().endColumn = end;
            else
                marks.push_back(mark);
        }
    return marks;
}

std::vector<relax::Mark> marksOf(const PlateSettings& settings) {
    return marksOf(inkedPointsOf(settings), settings.shapes);
}

} // namespace warpfield
