// The captured graph of a timeline. One stream captures a chain, so the nodes go in a row.
#pragma once

#include "engine/teaching/lab/timeline.h"

#include <QWidget>

namespace warpfield {

class GraphPicture final : public QWidget {
public:
    /// It draws `timeline` as that then is.
    explicit GraphPicture(const LaunchTimeline& timeline);

    [[nodiscard]] QSize sizeHint() const override { return {200, 2 * fontMetrics().height() + 20}; }

private:
    [[nodiscard]] QRectF room() const { return rect().adjusted(8, 6, -8, -6); }
    void paintEvent(QPaintEvent* event) override;

    const LaunchTimeline& timeline_;
};

} // namespace warpfield
