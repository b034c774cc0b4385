#include "ui/plate/shape_geometry.h"

#include <cmath>

namespace warpfield {

Region boundsOf(const DrawnShape& shape) {
    const QPointF first = shape.points.front();
    if (shape.form == DrawnShape::Form::Circle)
        return {first.x() - shape.radius, first.x() + shape.radius, first.y() - shape.radius,
                first.y() + shape.radius};
    Region bounds{first.x(), first.x(), first.y(), first.y()};
    for (const QPointF point : shape.points)
        bounds = {std::min(bounds.left, point.x()), std::max(bounds.right, point.x()),
                  std::min(bounds.bottom, point.y()), std::max(bounds.top, point.y())};
    return bounds;
}

double tidySum(double a, double b) {
    constexpr int digits = 12;
    const double size = std::max(std::abs(a), std::abs(b));
    if (size == 0)
        return 0;
    const int decimals = std::max(0, digits - static_cast<int>(std::ceil(std::log10(size))));
    return QString::number(a + b, 'f', decimals).toDouble() + 0.0; // The sum turns −0 into 0.
}

DrawnShape shifted(DrawnShape shape, QPointF shift) {
    for (QPointF& point : shape.points)
        point = {tidySum(point.x(), shift.x()), tidySum(point.y(), shift.y())};
    return shape;
}

std::vector<QPointF> handlesOf(const DrawnShape& shape) {
    const QPointF from = shape.points.front();
    const QPointF to = shape.points.back();
    switch (shape.form) {
    case DrawnShape::Form::Line: return {from, to};
    case DrawnShape::Form::Rectangle: return {from, to, {from.x(), to.y()}, {to.x(), from.y()}};
    case DrawnShape::Form::Circle: return {from + QPointF(shape.radius, 0)};
    case DrawnShape::Form::Brush: break;
    }
    return {};
}

DrawnShape withHandleAt(DrawnShape shape, std::size_t handle, QPointF place) {
    if (shape.form != DrawnShape::Form::Circle) {
        shape.points[handle % 2].setX(place.x());
        shape.points[handle < 2 ? handle : 3 - handle].setY(place.y());
    } else if (const double radius = std::abs(tidySum(place.x(), -shape.points.front().x())); radius > 0) {
        shape.radius = radius;
    }
    return shape;
}

QPainterPath centreLineOf(const DrawnShape& shape, const QTransform& toPixels) {
    const QPolygonF points =
        toPixels.map(QPolygonF(QList<QPointF>(shape.points.begin(), shape.points.end())));
    QPainterPath path;
    if (shape.form == DrawnShape::Form::Circle) {
        path.addEllipse(points.front(), shape.radius * toPixels.m11(),
                        shape.radius * std::abs(toPixels.m22()));
    } else if (shape.form == DrawnShape::Form::Rectangle) {
        path.addRect(points.boundingRect());
    } else {
        path.addPolygon(points);
    }
    if (path.boundingRect().isNull()) { // A path of no length would not be stroked, but a dab is a shape too.
        path = QPainterPath(points.front());
        path.lineTo(points.front() + QPointF(0.01, 0));
    }
    return path;
}

QPainterPath areaOf(const DrawnShape& shape, const QTransform& toPixels) {
    if (shape.filled)
        return centreLineOf(shape, toPixels);
    // The stroke is made at true scale, and is then stretched as the picture is.
    const QTransform stretch = QTransform::fromScale(1, std::abs(toPixels.m22()) / toPixels.m11());
    QPainterPathStroker stroker;
    stroker.setWidth(std::max(shape.width * toPixels.m11(), 0.1));
    stroker.setCapStyle(Qt::RoundCap);
    stroker.setJoinStyle(shape.form == DrawnShape::Form::Rectangle ? Qt::MiterJoin : Qt::RoundJoin);
    return stretch.map(stroker.createStroke(centreLineOf(shape, toPixels * stretch.inverted())));
}

bool liesUnder(const DrawnShape& shape, QPointF pixel, const QTransform& toPixels) {
    constexpr double reach = 4;
    const QRectF tip(pixel - QPointF(reach, reach), pixel + QPointF(reach, reach));
    // Stroking is slow, so the thousands of shapes that are far away are ruled out first.
    const Region bounds = boundsOf(shape);
    const QPointF low = toPixels.map(QPointF(bounds.left - shape.width, bounds.top + shape.width));
    const QPointF high = toPixels.map(QPointF(bounds.right + shape.width, bounds.bottom - shape.width));
    if (tip.right() < low.x() || tip.left() > high.x() || tip.bottom() < low.y() || tip.top() > high.y())
        return false;
    return areaOf(shape, toPixels).intersects(tip);
}

} // namespace warpfield
