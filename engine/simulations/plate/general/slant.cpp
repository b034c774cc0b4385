#include "engine/simulations/plate/general/slant.h"

#include <cmath>

namespace warpfield {
namespace {

double lengthOf(QPointF vector) {
    return std::hypot(vector.x(), vector.y());
}

/// At right angles to a stroke's outline near `place`, and of any length.
QPointF normalOfStroke(const std::vector<QPointF>& path, QPointF place) {
    QPointF normal = place - path.front();
    double nearest = lengthOf(normal);
    for (std::size_t index = 1; index < path.size(); ++index) {
        const QPointF along = path[index] - path[index - 1];
        const double part =
            QPointF::dotProduct(place - path[index - 1], along) / QPointF::dotProduct(along, along);
        const bool beside = part > 0 && part < 1;
        const QPointF away = place - (beside ? path[index - 1] + part * along : path[index]);
        if (lengthOf(away) < nearest) {
            nearest = lengthOf(away);
            normal = beside ? QPointF(-along.y(), along.x()) : away;
        }
    }
    return normal;
}

} // namespace

double surfaceShareBetween(const Layout& layout, conduction::Point a, conduction::Point b) {
    const DrawnShape& shape =
        layout.shapes.at(std::max(layout.matter.at(a.i, a.j, noShape), layout.matter.at(b.i, b.j, noShape)));
    if (shape.form == DrawnShape::Form::Rectangle)
        return 1;
    const QPointF middle(layout.grid.x((a.i + b.i + 1) / 2.0), layout.grid.y((a.j + b.j + 1) / 2.0));
    const QPointF normal = normalOfStroke(shape.points, middle); // A circle's path is its centre.
    const double length = lengthOf(normal);
    return length > 0 ? std::abs(a.i == b.i ? normal.y() : normal.x()) / length : 1;
}

} // namespace warpfield
