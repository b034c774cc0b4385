#include "ui/enclosure/scenery_figure.h"

#include "engine/simulations/enclosure/display/ray_detail.h"
#include "ui/enclosure/scenery_marks.h"
#include "ui/enclosure/scenery_picture.h"
#include "ui/figure.h"
#include "ui/theme.h"

#include <QPainter>

namespace warpfield {
namespace {

/// From the canvas to the colour bars, whose names must not reach under it.
constexpr double barOffsetLines = 2.3;

void paintMirrorKey(QPainter& painter, const QRectF& swatch, const SceneryLook& look) {
    painter.fillRect(swatch, look.blank(0.5));
    painter.setPen(QPen(look.hatch(), look.lineWidth));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(swatch);
    const QPointF middle = swatch.center();
    painter.drawLine(swatch.bottomLeft(), swatch.topRight());
    painter.drawLine(QLineF(swatch.left(), middle.y(), middle.x(), swatch.top()));
    painter.drawLine(QLineF(middle.x(), swatch.bottom(), swatch.right(), middle.y()));
    painter.setPen(look.palette.color(QPalette::Shadow));
    drawTextAt(painter, {swatch.right() + swatch.width() / 2, middle.y()}, Qt::AlignLeft | Qt::AlignVCenter,
               "mirror");
}

} // namespace

QRectF canvasWithin(QSizeF figure, const QFontMetricsF& metrics) {
    const double line = metrics.height();
    const double ticks = 6.5 * metrics.horizontalAdvance('0');
    return QRectF({}, figure)
        .marginsRemoved({line / 4, 2 * line, (barOffsetLines + 1.5) * line + ticks, line / 4});
}

void paintSceneryLegends(QPainter& painter, const QRectF& canvas, const Scenery& scenery,
                         const SceneryLook& look) {
    const double line = QFontMetricsF(painter.font()).height();
    QRectF bar(canvas.right() + barOffsetLines * line, canvas.top(), line, canvas.height() - 0.5 * line);
    if (scenery.hasMirrors) {
        paintMirrorKey(painter, {bar.left(), bar.bottom() - line, line, line}, look);
        bar.setBottom(bar.bottom() - 2 * line);
    }
    if (scenery.section) {
        const double height = (bar.height() - 2.6 * line) / 2;
        paintColourBar(painter, {bar.left(), bar.bottom() - height, line, height}, scenery.sectionLegend,
                       look.sectionColours, look.palette);
        bar.setHeight(height);
    }
    paintColourBar(painter, bar, scenery.legend, look.wallColours, look.palette);
    paintRemark(painter, canvas, bar, scenery.legend);
}

void paintSceneryFigure(QPainter& painter, QSizeF page, const Frame& frame, double detail) {
    Scenery scenery = *RayDetail::of(frame)->scenery;
    scenery.legend.warning.clear(); // The heading has it.
    const Camera& camera = frame.settings.as<RaySettings>().camera;
    const SceneryLook look(frame.settings, paletteOf(Theme::Light));
    const QRectF canvas = canvasWithin(page, QFontMetricsF(painter.font()));
    painter.save();
    painter.translate(canvas.topLeft());
    paintScenery(painter, scenery, camera, canvas.size(), look, detail);
    paintMarks(painter, scenery, OrbitView(scenery.mesh(), camera, canvas.size()), look);
    painter.restore();
    paintSceneryLegends(painter, canvas, scenery, look);
}

} // namespace warpfield
