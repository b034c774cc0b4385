// A tab that follows the main run, but only while it can be seen.
#pragma once

#include "ui/frame_source.h"

#include <QElapsedTimer>
#include <QWidget>

namespace warpfield {

class FollowingTab : public QWidget {
protected:
    explicit FollowingTab(const FrameSource& frames);

    virtual void showFrame(const Frame& frame) = 0;
    void showEvent(QShowEvent* event) override;
    [[nodiscard]] const FrameSource& frames() const { return frames_; }

private:
    const FrameSource& frames_;
    QElapsedTimer sinceShown_;
};

} // namespace warpfield
