#include "ui/lab/graph_picture.h"

#include "ui/theme.h"

#include <QPainter>

namespace warpfield {

GraphPicture::GraphPicture(const LaunchTimeline& timeline) : timeline_(timeline) {
    setAccessibleName("Captured graph");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void GraphPicture::paintEvent(QPaintEvent* /*event*/) {
    const lab::CapturedGraph& graph = timeline_.graph;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    constexpr double gap = 11;
    const double pitch = (room().width() + gap) / static_cast<double>(graph.nodes.size());
    const auto box = [&](int node) {
        return QRectF(room().left() + node * pitch, room().top(), pitch - gap, room().height());
    };
    QFont fitting = font();
    fitting.setPixelSize(std::clamp(qRound((pitch - gap) / 3.7), 6, fontInfo().pixelSize()));
    painter.setFont(fitting);
    for (int node = 0; node < std::ssize(graph.nodes); ++node) {
        painter.setPen(QPen(curveColour(0), 1.5));
        painter.drawRoundedRect(box(node), 5, 5);
        painter.setPen(palette().color(QPalette::WindowText));
        painter.drawText(box(node), Qt::AlignCenter, QString(graph.nodes[node].c_str()).replace(' ', '\n'));
    }
    for (const auto& [from, to] : graph.edges) {
        const QPointF tip(box(to).left() - 1, room().center().y());
        painter.drawLines(QList<QLineF>{
            {{box(from).right(), tip.y()}, tip}, {tip - QPointF(4, 3), tip}, {tip - QPointF(4, -3), tip}});
    }
}

} // namespace warpfield
