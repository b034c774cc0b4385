#include "ui/overlay.h"

#include "ui/plate/annotations.h"

namespace warpfield {

QTransform pixelTransform(const QRectF& map, const Region& region) {
    return QTransform::fromTranslate(map.left(), map.bottom())
        .scale(map.width() / region.width(), -map.height() / region.height())
        .translate(-region.left, -region.bottom);
}

void paintOverlay(QPainter& painter, const QRectF& map, const Region& region, const Overlay& overlay,
                  double lineWidth) {
    const QTransform toPixels = pixelTransform(map, region);
    const auto draw = [&](const std::vector<QLineF>& lines, const QColor& colour, double width) {
        QList<QLineF> placed;
        for (const QLineF& line : lines)
            placed << toPixels.map(line);
        painter.setPen(QPen(colour, width * lineWidth));
        painter.drawLines(placed);
    };
    painter.save();
    painter.setClipRect(map);
    painter.setRenderHint(QPainter::Antialiasing);
    draw(overlay.mesh, {128, 128, 128, 70}, 1);
    draw(overlay.outline, {140, 146, 158}, 1);
    paintAnnotations(painter, map, toPixels, overlay, lineWidth);
    painter.restore();
}

} // namespace warpfield
