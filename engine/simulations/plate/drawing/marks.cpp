// Cuts shapes into rows of grid points.
//
// A shape takes the points that lie inside it, and also every point whose cell its centre line or outline
// crosses. Such cells join side to side, never only at a corner, so that not even the 9-point stencil reaches
// through the thinnest line, and no shape falls between the points of a coarse mesh.
#include "engine/simulations/plate/drawing/marks.h"

#include "engine/formats/matrix_csv.h"
#include "engine/simulations/plate/conditions/plate_formula.h"
#include "engine/simulations/plate/drawing/ink_rows.h"
#include "engine/simulations/plate/grid.h"

#include <QRectF>

#include <array>
#include <cmath>

namespace warpfield {
namespace {

double nearestPoint(double position) {
    return std::floor(position + 0.5);
}

/// The part of a row that something covers.
struct Stretch {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;

    void include(double x) {
        low = std::min(low, x);
        high = std::max(high, x);
    }
};

/// Half the chord of a circle, at `distance` from its centre.
double halfChord(double radius, double distance) {
    return std::sqrt(std::max(0.0, radius * radius - distance * distance));
}

/// The x at which a segment that is not horizontal has the height `y`, or at its nearer end if it has not.
double crossing(QPointF a, QPointF b, double y) {
    return std::lerp(a.x(), b.x(), std::clamp((y - a.y()) / (b.y() - a.y()), 0.0, 1.0));
}

/// Paints one shape. Its lengths are counted in spacings of the mesh.
class ShapePainter {
public:
    /// Takes the ink and the value of its marks from `sample`.
    ShapePainter(InkRows& rows, const PlateGrid& grid, const DrawnShape& shape, const relax::Mark& sample)
        : rows_(rows), grid_(grid), shape_(shape), sample_(sample) {}

    void paint() {
        const double scale = grid_.inSpacings({1, 1}).x();
        const double reach = shape_.filled ? 0 : shape_.width * scale / 2;
        QPointF from = grid_.inSpacings(shape_.points.front());
        if (shape_.form == DrawnShape::Form::Circle)
            return circle(from, shape_.radius * scale, reach);
        if (shape_.form == DrawnShape::Form::Rectangle)
            return rectangle(from, grid_.inSpacings(shape_.points.back()), reach);
        for (const QPointF point : shape_.points) {
            const QPointF to = grid_.inSpacings(point);
            thinSegment(from, to);
            thickSegment(std::exchange(from, to), to, reach);
        }
    }

private:
    template <typename Use>
    void forRows(double low, double high, const Use& use) const {
        const int first = static_cast<int>(std::clamp<double>(std::ceil(low), 0, rows_.rows()));
        const int last = static_cast<int>(std::clamp<double>(std::floor(high), -1, rows_.rows() - 1));
        for (int row = first; row <= last; ++row)
            use(row);
    }

    /// The points between the two positions.
    void inside(int row, double low, double high) {
        const double first = std::max(std::ceil(low), 0.0);
        const double last = std::min(std::floor(high), rows_.columns() - 1.0);
        if (first <= last)
            rows_.paint(
                {row, static_cast<int>(first), static_cast<int>(last) + 1, sample_.ink, sample_.value});
    }

    /// The points whose cells are crossed on the way from one position to the other.
    void crossed(int row, double from, double to) {
        inside(row, nearestPoint(std::min(from, to)), nearestPoint(std::max(from, to)));
    }

    void thinSegment(QPointF a, QPointF b) {
        forRows(nearestPoint(std::min(a.y(), b.y())), nearestPoint(std::max(a.y(), b.y())), [&](int row) {
            if (a.y() == b.y())
                crossed(row, a.x(), b.x());
            else
                crossed(row, crossing(a, b, row - 0.5), crossing(a, b, row + 0.5));
        });
    }

    /// Two discs and the band between them are convex together, so they cover one stretch of each row.
    void thickSegment(QPointF a, QPointF b, double reach) {
        if (reach == 0)
            return;
        const double length = QLineF(a, b).length();
        const QPointF side =
            length > 0 ? QPointF(a.y() - b.y(), b.x() - a.x()) * (reach / length) : QPointF();
        forRows(std::min(a.y(), b.y()) - reach, std::max(a.y(), b.y()) + reach, [&](int row) {
            Stretch stretch;
            for (const QPointF end : {a, b})
                if (std::abs(row - end.y()) <= reach)
                    for (const int sign : {-1, 1})
                        stretch.include(end.x() + sign * halfChord(reach, row - end.y()));
            for (const QPointF shift : {side, -side})
                if (a.y() != b.y() && (a.y() + shift.y() - row) * (b.y() + shift.y() - row) <= 0)
                    stretch.include(crossing(a + shift, b + shift, row));
            inside(row, stretch.low, stretch.high);
        });
    }

    void rectangle(QPointF a, QPointF b, double reach) {
        if (shape_.filled)
            return forRows(nearestPoint(std::min(a.y(), b.y())), nearestPoint(std::max(a.y(), b.y())),
                           [&](int row) { crossed(row, a.x(), b.x()); });
        const std::array corners{a, QPointF(b.x(), a.y()), b, QPointF(a.x(), b.y()), a};
        for (int side = 0; side < 4; ++side) {
            thinSegment(corners[side], corners[side + 1]);
            const QRectF band =
                QRectF(corners[side], corners[side + 1]).normalized().adjusted(-reach, -reach, reach, reach);
            forRows(band.top(), band.bottom(), [&](int row) { inside(row, band.left(), band.right()); });
        }
    }

    void circle(QPointF centre, double radius, double reach) {
        const double x = centre.x();
        forRows(nearestPoint(centre.y() - radius), nearestPoint(centre.y() + radius), [&](int row) {
            const double distance = std::abs(row - centre.y());
            const double outer = halfChord(radius, std::max(distance - 0.5, 0.0));
            const double inner = shape_.filled ? 0 : halfChord(radius, distance + 0.5);
            crossed(row, x - outer, x - inner);
            crossed(row, x + inner, x + outer);
        });
        if (reach == 0)
            return;
        forRows(centre.y() - radius - reach, centre.y() + radius + reach, [&](int row) {
            const double outer = halfChord(radius + reach, row - centre.y());
            const double inner = halfChord(std::max(radius - reach, 0.0), row - centre.y());
            inside(row, x - outer, x - inner);
            inside(row, x + inner, x + outer);
        });
    }

    InkRows& rows_;
    PlateGrid grid_;
    const DrawnShape& shape_;
    relax::Mark sample_;
};

/// The corners of the matrix lie on the corners of the plate.
void paintCells(InkRows& rows, const FixedCells& cells) {
    const auto nearestCell = [](qint64 point, qint64 points, qint64 count) {
        return static_cast<int>((2 * point * (count - 1) + points - 1) / (2 * (points - 1)));
    };
    // The columns of the plate that each column of the matrix covers.
    std::vector<relax::Mark> spans(cells.columns);
    for (int i = 0; i < rows.columns(); ++i) {
        relax::Mark& span = spans[nearestCell(i, rows.columns(), cells.columns)];
        span.firstColumn = span.endColumn == 0 ? i : span.firstColumn;
        span.endColumn = i + 1;
    }
    for (int j = 0; j < rows.rows(); ++j) {
        const int row = nearestCell(rows.rows() - 1 - j, rows.rows(), cells.rows);
        for (int column = 0; column < cells.columns; ++column)
            if (const relax::Mark& span = spans[column];
                span.endColumn > 0 && !std::isnan(cells.at(column, row)))
                rows.paint({j, span.firstColumn, span.endColumn, relax::Ink::Fixed, cells.at(column, row)});
    }
}

} // namespace

std::vector<relax::Mark> marksOf(const PlateSettings& settings) {
    if (!settings.fixed && settings.shapes.empty())
        return {};
    InkRows rows(settings.size.x, settings.size.y);
    if (settings.fixed)
        paintCells(rows, *settings.fixed);
    for (const DrawnShape& shape : settings.shapes)
        ShapePainter(rows, gridOf(settings), shape,
                     {.ink = static_cast<relax::Ink>(shape.ink.kind),
                      .value = plainNumber(shape.ink.value).value_or(0)})
            .paint();
    return rows.marks();
}

} // namespace warpfield
