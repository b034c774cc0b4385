#include "ui/plate/guides.h"

#include <QPainterPath>

namespace warpfield {

void paintCross(QPainter& painter, QPointF at) {
    for (const QPen& pen : {QPen(Qt::black, 3), QPen(Qt::white, 1)}) {
        painter.setPen(pen);
        painter.drawLine(at - QPointF(9, 0), at + QPointF(9, 0));
        painter.drawLine(at - QPointF(0, 9), at + QPointF(0, 9));
    }
}

void paintDashedLine(QPainter& painter, const QPainterPath& path) {
    painter.strokePath(path, QPen(Qt::black, 3));
    painter.strokePath(path, QPen(Qt::white, 2, Qt::DashLine));
}

void paintHandle(QPainter& painter, QPointF at) {
    painter.setPen(QPen(Qt::black, 1));
    painter.setBrush(Qt::white);
    painter.drawRect(QRectF(at - QPointF(5, 5), QSizeF(10, 10)));
}

void paintTag(QPainter& painter, const QRectF& map, QPointF at, const QString& text) {
    constexpr double gap = 14;
    const QSizeF size = QFontMetricsF(painter.font()).size(0, text) + QSizeF(10, 4);
    const auto start = [](double tip, double length, double low, double high) {
        const double wanted = tip + gap + length <= high ? tip + gap : tip - gap - length;
        return std::max(std::min(wanted, high - length), low);
    };
    const QRectF box({start(at.x(), size.width(), map.left(), map.right()),
                      start(at.y(), size.height(), map.top(), map.bottom())},
                     size);
    painter.fillRect(box, QColor(0, 0, 0, 200));
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace warpfield
