#include "ui/workshop/warp_slots.h"

#include "ui/theme.h"

#include <QPainter>

namespace warpfield {

WarpSlots::WarpSlots() {
    setFixedHeight(20);
    setToolTip("The warp slots of one multiprocessor. Each run of one colour is a block");
}

void WarpSlots::showOccupancy(const lab::Occupancy& occupancy) {
    occupancy_ = occupancy;
    update();
}

void WarpSlots::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    for (int slot = 0; slot < occupancy_.mostWarps; ++slot) {
        const int left = slot * width() / occupancy_.mostWarps;
        const int right = (slot + 1) * width() / occupancy_.mostWarps;
        const bool used = slot < occupancy_.residentWarps;
        const int block = used ? slot * occupancy_.residentBlocks / occupancy_.residentWarps : 0;
        painter.fillRect(left, 0, right - left - 1, height(),
                         used ? curveColour(block % 2 * 3) : palette().color(QPalette::Mid));
    }
}

} // namespace warpfield
