#include "ui/lab/last_block.h"

#include "kernels/execution.h"
#include "ui/lab/launch_grid_layer.h"
#include "ui/theme.h"

#include <QPainter>

namespace warpfield {

void LastBlock::showThreads(const std::vector<bool>& atWork) {
    atWork_ = atWork;
    setFixedSize(4 * warpLanes + 1, 4 * std::clamp(warps(), 8, 16) + 1);
    setVisible(!atWork.empty());
    update();
}

int LastBlock::warps() const {
    return (static_cast<int>(atWork_.size()) + warpLanes - 1) / warpLanes;
}

void LastBlock::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const int tall = std::min(height() / std::max(warps(), 1), 8);
    for (int thread = 0; thread < warps() * warpLanes; ++thread)
        painter.fillRect(4 * (thread % warpLanes), tall * (thread / warpLanes), 3, tall - 1,
                         thread < std::ssize(atWork_) && atWork_[thread] ? curveColour(0) : idleThreadColour);
}

} // namespace warpfield
