#include "ui/lab/following_tab.h"

namespace warpfield {

FollowingTab::FollowingTab(const FrameSource& frames) : frames_(frames) {
    sinceShown_.start();
    connect(&frames, &FrameSource::frameTaken, this, [this](const Frame& frame) {
        constexpr int readableMilliseconds = 100;
        if (isVisible() && (!frame.running || sinceShown_.hasExpired(readableMilliseconds))) {
            sinceShown_.start();
            showFrame(frame);
        }
    });
}

void FollowingTab::showEvent(QShowEvent* /*event*/) {
    if (frames_.frame() != nullptr)
        showFrame(*frames_.frame());
}

} // namespace warpfield
