#include "ui/enclosure/slice_grip.h"

#include "engine/simulations/enclosure/display/slice_display.h"
#include "engine/simulations/enclosure/display/slice_field.h"

#include <QPainter>
#include <QtMath>

namespace warpfield {

SliceGrip::SliceGrip(const rays::Mesh& mesh, const RaySettings& settings, const OrbitView& view) {
    const rays::Plane plane = planeOf(settings, mesh);
    const QRectF bounds(QPointF(mesh.lowest[plane.across()], mesh.lowest[plane.up()]),
                        QPointF(mesh.highest[plane.across()], mesh.highest[plane.up()]));
    for (const QPointF corner :
         {bounds.topLeft(), bounds.topRight(), bounds.bottomRight(), bounds.bottomLeft()})
        frame_ << view.pixelOf(pointOn(plane, corner));

    const double side = (mesh.highest - mesh.lowest)[plane.normal];
    track_ = view.pixelOf(mesh.lowest + side * axisDirection(plane.normal)) - view.pixelOf(mesh.lowest);
    // A slice that faces the viewer, or whose mesh is thin, would leap at the least move.
    constexpr double shortestTrack = 80;
    if (const double pixels = std::hypot(track_.x(), track_.y()); pixels < shortestTrack)
        track_ = shortestTrack * (pixels > 1 ? track_ / pixels : QPointF(0, -1));
}

QPointF SliceGrip::place() const {
    // Of two corners that are level, the one at the right.
    return std::ranges::min(frame_, {}, [](QPointF corner) { return corner.y() - 1e-3 * corner.x(); });
}

double SliceGrip::shareFor(QPointF drag) const {
    return QPointF::dotProduct(drag, track_) / QPointF::dotProduct(track_, track_);
}

void SliceGrip::paint(QPainter& painter, const SceneryLook& look) const {
    const QColor ink = look.palette.color(QPalette::Highlight);
    painter.save();
    painter.setPen(QPen(ink, look.lineWidth));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(frame_);

    painter.translate(place());
    painter.rotate(qRadiansToDegrees(std::atan2(track_.y(), track_.x())));
    painter.scale(look.lineWidth, look.lineWidth);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    painter.drawEllipse(QPointF(), radius, radius);
    painter.setBrush(Qt::white);
    for (const double way : {-radius, radius})
        painter.drawPolygon(QPolygonF({{0.8 * way, 0}, {0.15 * way, 0.45 * way}, {0.15 * way, -0.45 * way}}));
    painter.restore();
}

} // namespace warpfield
