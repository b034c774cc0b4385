#include "ui/lab/race_maps.h"

#include "engine/core/text.h"
#include "ui/theme.h"

#include <QPainter>

namespace warpfield {

RaceMaps::RaceMaps() {
    setAccessibleName("Heatmaps of the race");
    setMinimumHeight(150);
    hide();
}

void RaceMaps::showStanding(std::shared_ptr<const Standing> standing, const Settings& settings) {
    standing_ = std::move(standing);
    look_ = {settings.colours, settings.isolines};
    setVisible(standing_ != nullptr);
    update();
}

void RaceMaps::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    look_.background = palette().color(QPalette::Base);
    for (int lane = 0; lane < 2; ++lane) {
        const Standing::Lane& own = standing_->lanes[lane];
        paintMap(painter, lane, own.heatmap, own.name, durationText(own.seconds), curveColour(lane));
    }
    const double gap = standing_->largestDifference;
    paintMap(painter, 2, standing_->difference, "difference", gap > 0 ? "up to " + roundedText(gap) : "none",
             palette().color(QPalette::WindowText));
}

void RaceMaps::paintMap(QPainter& painter, int place, const Heatmap& heatmap, const QString& name,
                        const QString& figure, const QColor& ink) const {
    constexpr int gap = 6;
    const int line = fontMetrics().height();
    const int across = (width() - 2 * gap) / 3;
    const Region& domain = heatmap.legend.domain;
    const QSize room(across, height() - 2 * line - gap);
    const QSize size =
        QSizeF(domain.width(), domain.height()).scaled(room, Qt::KeepAspectRatio).toSize().expandedTo({8, 8});
    const QRect map(
        QPoint(place * (across + gap) + (across - size.width()) / 2, (room.height() - size.height()) / 2),
        size);
    painter.drawImage(map, shade(heatmap, domain, size * devicePixelRatio(), look_));
    QRect text(place * (across + gap), map.bottom() + gap, across, line);
    painter.setPen(ink);
    painter.drawText(text, Qt::AlignCenter, fontMetrics().elidedText(name, Qt::ElideRight, across));
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(text.translated(0, line), Qt::AlignCenter, figure);
}

} // namespace warpfield
