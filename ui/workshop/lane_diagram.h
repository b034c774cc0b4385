// One request of a warp: its 32 lanes in a row, each joined to the sector or the bank that serves it.
#pragma once

#include "kernels/simt/trace.h"

#include <QWidget>

namespace warpfield {

class LaneDiagram final : public QWidget {
public:
    LaneDiagram();

    /// `sides` are those of the request's array, where they are known.
    void showRequest(const simt::Request& request, simt::Dim3 block, const std::vector<int>& sides);

    /// Which thread a lane is, and which element it wants.
    [[nodiscard]] QString describe(int lane) const;

private:
    /// Where the line of each active lane ends.
    struct Link {
        int lane;
        QPointF end;
        QColor colour;
    };

    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    std::vector<Link> paintSectors(QPainter& painter, const QRectF& room) const;
    std::vector<Link> paintBanks(QPainter& painter, const QRectF& room) const;
    void paintLanes(QPainter& painter, const std::vector<Link>& links) const;
    [[nodiscard]] QRectF laneBox(int lane) const;
    [[nodiscard]] std::vector<int> activeLanes() const;

    simt::Request request_;
    simt::Dim3 block_;
    std::vector<int> sides_;
    int hovered_ = -1;
};

} // namespace warpfield
