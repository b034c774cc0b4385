#include "ui/export/figures.h"

#include "ui/enclosure/scenery_figure.h"
#include "ui/figure.h"
#include "ui/lab/lab_plot_view.h"
#include "ui/overlay.h"
#include "ui/plot_view.h"
#include "ui/shading.h"
#include "ui/theme.h"

#include <qcustomplot.h>

namespace warpfield {
namespace {

Legend legendOf(const Session& session) {
    Heatmap heatmap;
    session.draw({.pixels = {2, 2}}, heatmap);
    return heatmap.legend;
}

void paintField(const Session& session, const Region& domain, QPainter& painter, QSizeF page) {
    const QRectF room = QRectF({}, page).marginsRemoved(figureMargins(QFontMetricsF(painter.font())));
    QRectF map({}, fitted(domain, room.size()));
    map.moveCenter(room.center());
    const double detail = detailOf(painter);
    const QSize pixels = (map.size() * detail).toSize().expandedTo({2, 2});

    Heatmap heatmap;
    session.draw({.pixels = pixels}, heatmap);
    heatmap.legend.warning.clear(); // The heading has it.
    const Settings& settings = session.settings();
    const QColor blank = heatmap.legend.blankIsSolid ? insulatorColour(settings.colours) : Qt::white;
    painter.drawImage(map,
                      shade(heatmap, domain, pixels, {settings.colours, settings.isolines, blank, detail}));
    paintOverlay(painter, map, domain, heatmap.overlay);
    paintDecorations(painter, map, domain, heatmap.legend, settings.colours, paletteOf(Theme::Light));
}

} // namespace

Drawing fieldDrawing(const Run& run) {
    const Session& session = run.session;
    const Legend legend = legendOf(session);
    if (legend.spatial) {
        const auto paint = [&session](QPainter& painter, QSizeF page) {
            paintSceneryFigure(painter, page, Run{session}.frame(), detailOf(painter));
        };
        return {session.settings().title, {760, 540}, paint, session.simulation().caption(), run.warning()};
    }
    const Region domain = legend.domain;
    const QSizeF map = fitted(domain, {600, 600}).expandedTo({420, 100});
    return {
        session.settings().title, map + QSizeF(160, 75),
        [&session, domain](QPainter& painter, QSizeF page) { paintField(session, domain, painter, page); },
        session.simulation().caption(), run.warning()};
}

QImage bareField(const Run& run, int width) {
    const Settings& settings = run.session.settings();
    Heatmap heatmap;
    const Legend whole = legendOf(run.session);
    run.session.draw({.pixels = whole.gridPoints.isEmpty()
                                    ? fitted(whole.domain, QSizeF(width, width)).toSize()
                                    : whole.gridPoints},
                     heatmap);
    QImage image(heatmap.picture.width(), heatmap.picture.height(), QImage::Format_ARGB32);
    if (image.isNull())
        throw std::bad_alloc();
    const QImage& ramp = colourRamp(settings.colours);
    const Legend& legend = heatmap.legend;
    const auto colourOf = [&](float value) {
        const double shade = (value - legend.low) / (legend.high - legend.low);
        return std::isnan(shade) ? qRgba(0, 0, 0, 0) : colourAlong(ramp, shade);
    };
    std::ranges::transform(heatmap.picture.onHost(), reinterpret_cast<QRgb*>(image.bits()), colourOf);
    image.mirror();
    image.setText("Description",
                  QString("%1 from %2 to %3").arg(legend.quantity).arg(legend.low).arg(legend.high));
    if (!run.warning().isEmpty())
        image.setText("Warning", run.warning());
    return image;
}

Drawing labDrawing(const Plot& plot) {
    const auto paint = [plot](QPainter& painter, QSizeF page) {
        LabPlotView view({});
        view.showPlot(plot);
        view.drawing().paint(painter, page);
    };
    return {plot.title, {640, 400}, paint, plot.caption};
}

Drawing historyDrawing(const Run& run) {
    const auto paint = [curves = run.frame().convergence](QPainter& painter, QSizeF page) {
        PlotView plot({});
        plot.showPlot(curves);
        drawingOf(plot.canvas(), {}).paint(painter, page);
    };
    return {run.session.settings().title +
                (run.session.simulation().followsTime() ? ": in time" : ": convergence"),
            {640, 400},
            paint,
            run.session.simulation().caption(),
            run.warning()};
}

} // namespace warpfield
