#include "ui/figure.h"

#include "ui/shading.h"
#include "ui/theme.h"

#include <QPainter>

#include <cmath>

namespace warpfield {
namespace {

constexpr double markLines = 0.3; ///< The length of a tick mark, in lines of text.

struct Tick {
    double fraction; ///< Of the way along the axis.
    QString label;
};

std::vector<Tick> ticksBetween(double low, double high, double mostTicks) {
    const double step = niceCeiling((high - low) / std::clamp(mostTicks, 1.0, 10.0));
    const double size = std::max(std::abs(low), std::abs(high));
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    const bool plain = size >= 1e-3 && size < 1e7;
    std::vector<Tick> ticks;
    for (qint64 n = std::llround(std::ceil(low / step - 1e-6)); static_cast<double>(n) <= high / step + 1e-6;
         ++n) {
        const double value = static_cast<double>(n) * step;
        ticks.push_back({(value - low) / (high - low),
                         plain ? QString::number(value, 'f', decimals) : QString::number(value, 'g', 4)});
    }
    return ticks;
}

/// Draws `text` so that the side or corner that `alignment` names lies at `anchor`.
void drawTextAt(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text) {
    painter.drawText(QRectF(anchor, QSizeF()), static_cast<int>(alignment) | Qt::TextDontClip, text);
}

void paintAxes(QPainter& painter, const QRectF& map, const Region& region, const Legend& legend,
               const QPalette& palette) {
    const double line = QFontMetricsF(painter.font()).height();
    const double mark = markLines * line;
    painter.setPen(QPen(palette.color(QPalette::Shadow), std::round(line / 16)));
    for (const Tick& tick : ticksBetween(region.left, region.right, map.width() / (4.5 * line))) {
        const QPointF at(map.left() + tick.fraction * map.width(), map.bottom());
        painter.drawLine(at, at + QPointF(0, mark));
        drawTextAt(painter, at + QPointF(0, 1.2 * mark), Qt::AlignHCenter | Qt::AlignTop, tick.label);
    }
    for (const Tick& tick : ticksBetween(region.bottom, region.top, map.height() / (4.5 * line))) {
        const QPointF at(map.left(), map.bottom() - tick.fraction * map.height());
        painter.drawLine(at, at - QPointF(mark, 0));
        drawTextAt(painter, at - QPointF(1.8 * mark, 0), Qt::AlignRight | Qt::AlignVCenter, tick.label);
    }
    painter.setPen(palette.color(QPalette::WindowText));
    drawTextAt(painter, {map.center().x(), map.bottom() + 1.4 * line}, Qt::AlignHCenter | Qt::AlignTop,
               legend.xLabel);
    drawTextAt(painter, {map.left() - mark, map.top() - 0.6 * line}, Qt::AlignRight | Qt::AlignBottom,
               legend.yLabel);
}

} // namespace

QMarginsF figureMargins(const QFontMetricsF& metrics) {
    const double line = metrics.height();
    const double digit = metrics.horizontalAdvance('0');
    return {5.5 * digit + line, 1.8 * line, 7 * digit + 2.4 * line, 2.8 * line};
}

QSizeF fitted(const Region& region, QSizeF room) {
    return QSizeF(region.width(), region.height()).scaled(room, Qt::KeepAspectRatio).expandedTo(room / 16);
}

void paintDecorations(QPainter& painter, const QRectF& map, const Region& region, const Legend& legend,
                      ColourMap colours, const QPalette& palette) {
    const QFontMetricsF metrics(painter.font());
    const double line = metrics.height();
    const double mark = markLines * line;
    const double barHeight = std::max(map.height(), 6 * line);
    const QRectF bar(map.right() + 0.9 * line, map.center().y() - barHeight / 2, line, barHeight);
    painter.drawImage(bar, colourRamp(colours).transformed(QTransform().rotate(-90)));

    painter.setPen(QPen(palette.color(QPalette::Shadow), std::round(line / 16)));
    for (const Tick& tick : ticksBetween(legend.low, legend.high, bar.height() / (2 * line))) {
        const QPointF at(bar.right(), bar.bottom() - tick.fraction * bar.height());
        painter.drawLine(at, at + QPointF(mark, 0));
        drawTextAt(painter, at + QPointF(1.8 * mark, 0), Qt::AlignLeft | Qt::AlignVCenter, tick.label);
    }

    painter.setPen(palette.color(QPalette::WindowText));
    if (!legend.spatial)
        paintAxes(painter, map, region, legend, palette);
    drawTextAt(painter, {bar.center().x(), bar.top() - 0.6 * line}, Qt::AlignHCenter | Qt::AlignBottom,
               legend.quantity);
    drawTextAt(painter, {map.center().x(), map.top() - 0.6 * line}, Qt::AlignHCenter | Qt::AlignBottom,
               legend.remark);
}

QImage drawFigure(const Session& session) {
    constexpr int mapPixels = 1200;
    Heatmap heatmap;
    session.draw({.pixels = {2, 2}}, heatmap); // Only to learn the shape of the domain.
    const Region domain = heatmap.legend.domain;
    const Settings& settings = session.settings();

    QFont font;
    font.setPixelSize(26);
    const double line = QFontMetricsF(font).height();
    const QSize mapSize = fitted(domain, {mapPixels, mapPixels}).toSize();
    session.draw({.pixels = mapSize}, heatmap);
    const QSizeF room = QSizeF(mapSize).expandedTo({mapPixels * 0.7, 6 * line});
    const QMarginsF margins = figureMargins(QFontMetricsF(font)) + QMarginsF(0, 3 * line, 0, 0);
    QImage image(room.grownBy(margins).toSize(), QImage::Format_RGB32);
    QRect map({}, mapSize);
    map.moveCenter(QRectF(image.rect()).marginsRemoved(margins).center().toPoint());

    const QPalette palette = paletteOf(Theme::Light);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.setFont(font);
    painter.drawImage(map,
                      shade(heatmap, domain, mapSize, {settings.colours, settings.isolines, Qt::white, 2}));
    paintOverlay(painter, map, domain, heatmap.overlay, 2);
    paintDecorations(painter, map, domain, heatmap.legend, settings.colours, palette);

    drawTextAt(painter, {image.width() / 2.0, 1.8 * line}, Qt::AlignHCenter | Qt::AlignTop,
               session.simulation().caption());
    font.setBold(true);
    painter.setFont(font);
    drawTextAt(painter, {image.width() / 2.0, 0.6 * line}, Qt::AlignHCenter | Qt::AlignTop, settings.title);
    return image;
}

} // namespace warpfield
