// A shape takes the points that lie inside it, and also every point whose square its centre line or outline
// crosses. Such squares join side to side, never only at a corner, so that not even the 9-point stencil
// reaches through the thinnest line, and no shape falls between the points of a coarse mesh.
//
// Cells are taken in the same way, by their centres, except that a filled shape does not take those that its
// outline merely crosses. So it keeps its area, and a rectangle on grid lines is exact.
#include "engine/simulations/plate/drawing/coverage.h"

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

/// The centres of the first and the last cell from one position to another, whose ends go to the nearest grid
/// lines. Where both go to the same line, the cell in the middle stands for them.
std::pair<double, double> cellsBetween(double from, double to) {
    const double first = nearestPoint(std::min(from, to) + 0.5);
    const double last = nearestPoint(std::max(from, to) + 0.5) - 1;
    const double middle = nearestPoint((from + to) / 2);
    return first <= last ? std::pair(first, last) : std::pair(middle, middle);
}

/// Paints one shape. Its places are counted in columns and rows, and its lengths in columns.
class ShapePainter {
public:
    ShapePainter(const DrawnShape& shape, const PlateGrid& grid, Lattice lattice,
                 const std::function<void(int, int, int)>& use)
        : shape_(shape), grid_(grid), use_(use), onCells_(lattice == Lattice::Cells) {}

    void paint() {
        const double scale = grid_.inSpacings({1, 1}).x();
        const double reach = shape_.filled ? 0 : shape_.width * scale / 2;
        QPointF from = onLattice(shape_.points.front());
        if (shape_.form == DrawnShape::Form::Circle)
            return circle(from, shape_.radius * scale, reach);
        if (shape_.form == DrawnShape::Form::Rectangle)
            return rectangle(from, onLattice(shape_.points.back()), reach);
        for (const QPointF point : shape_.points) {
            const QPointF to = onLattice(point);
            thinSegment(from, to);
            thickSegment(std::exchange(from, to), to, reach);
        }
    }

private:
    [[nodiscard]] QPointF onLattice(QPointF place) const {
        return grid_.inSpacings(place) - (onCells_ ? QPointF(0.5, 0.5) : QPointF());
    }

    template <typename Use>
    void forRows(double low, double high, const Use& use) const {
        const int first = static_cast<int>(std::clamp<double>(std::ceil(low), 0, rows_));
        const int last = static_cast<int>(std::clamp<double>(std::floor(high), -1, rows_ - 1));
        for (int row = first; row <= last; ++row)
            use(row);
    }

    /// The points between the two positions.
    void inside(int row, double low, double high) {
        const double first = std::max(std::ceil(low), 0.0);
        const double last = std::min(std::floor(high), columns_ - 1.0);
        if (first <= last)
            use_(row, static_cast<int>(first), static_cast<int>(last) + 1);
    }

    /// The points whose squares are crossed on the way from one position to the other.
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
        a.ry() *= rise_;
        b.ry() *= rise_;
        const double length = QLineF(a, b).length();
        const QPointF side =
            length > 0 ? QPointF(a.y() - b.y(), b.x() - a.x()) * (reach / length) : QPointF();
        forRows((std::min(a.y(), b.y()) - reach) / rise_, (std::max(a.y(), b.y()) + reach) / rise_,
                [&](int row) {
                    const double y = row * rise_;
                    Stretch stretch;
                    for (const QPointF end : {a, b})
                        if (std::abs(y - end.y()) <= reach)
                            for (const int sign : {-1, 1})
                                stretch.include(end.x() + sign * halfChord(reach, y - end.y()));
                    for (const QPointF shift : {side, -side})
                        if (a.y() != b.y() && (a.y() + shift.y() - y) * (b.y() + shift.y() - y) <= 0)
                            stretch.include(crossing(a + shift, b + shift, y));
                    inside(row, stretch.low, stretch.high);
                });
    }

    void rectangle(QPointF a, QPointF b, double reach) {
        if (shape_.filled && onCells_) {
            const std::pair across = cellsBetween(a.x(), b.x());
            const std::pair up = cellsBetween(a.y(), b.y());
            return forRows(up.first, up.second, [&](int row) { inside(row, across.first, across.second); });
        }
        if (shape_.filled)
            return forRows(nearestPoint(std::min(a.y(), b.y())), nearestPoint(std::max(a.y(), b.y())),
                           [&](int row) { crossed(row, a.x(), b.x()); });
        const std::array corners{a, QPointF(b.x(), a.y()), b, QPointF(a.x(), b.y()), a};
        for (int side = 0; side < 4; ++side) {
            thinSegment(corners[side], corners[side + 1]);
            const QRectF band = QRectF(corners[side], corners[side + 1])
                                    .normalized()
                                    .adjusted(-reach, -reach / rise_, reach, reach / rise_);
            forRows(band.top(), band.bottom(), [&](int row) { inside(row, band.left(), band.right()); });
        }
    }

    void circle(QPointF centre, double radius, double reach) {
        if (shape_.filled && onCells_) {
            thinSegment(centre, centre);
            return ring(centre, 0, radius);
        }
        const double x = centre.x();
        forRows(nearestPoint(centre.y() - radius / rise_), nearestPoint(centre.y() + radius / rise_),
                [&](int row) {
                    const double distance = std::abs(row - centre.y());
                    const double outer = halfChord(radius, std::max(distance - 0.5, 0.0) * rise_);
                    const double inner = shape_.filled ? 0 : halfChord(radius, (distance + 0.5) * rise_);
                    crossed(row, x - outer, x - inner);
                    crossed(row, x + inner, x + outer);
                });
        if (reach > 0)
            ring(centre, radius, reach);
    }

    /// All that lies within `reach` of a circle.
    void ring(QPointF centre, double radius, double reach) {
        const double x = centre.x();
        forRows(centre.y() - radius / rise_ - reach / rise_, centre.y() + radius / rise_ + reach / rise_,
                [&](int row) {
                    const double outer = halfChord(radius + reach, (row - centre.y()) * rise_);
                    const double inner = halfChord(std::max(radius - reach, 0.0), (row - centre.y()) * rise_);
                    inside(row, x - outer, x - inner);
                    inside(row, x + inner, x + outer);
                });
    }

    const DrawnShape& shape_;
    PlateGrid grid_;
    const std::function<void(int, int, int)>& use_;
    bool onCells_;
    int columns_ = grid_.nx - (onCells_ ? 1 : 0);
    int rows_ = grid_.ny - (onCells_ ? 1 : 0);
    double rise_ = grid_.hasSquareCells() ? 1 : grid_.dy() / grid_.dx(); ///< The height of a row.
};

} // namespace

void forEachCoveredRun(const DrawnShape& shape, const PlateGrid& grid, Lattice lattice,
                       const std::function<void(int, int, int)>& use) {
    ShapePainter(shape, grid, lattice, use).paint();
}

} // namespace warpfield
