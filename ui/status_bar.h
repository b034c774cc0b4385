// The bottom row: the last message, the value under the cursor, the display path and the device.
#pragma once

#include "ui/canvas.h"

#include <QLabel>
#include <QStatusBar>

namespace warpfield {

class StatusBar final : public QStatusBar {
public:
    StatusBar();

    void say(const QString& message);
    void warn(const QString& message);
    void showFrame(const Frame& frame);
    void showPath(DisplayPath path);

private:
    QLabel* message_;
    QLabel* cursor_;
    QLabel* path_;
    QLabel* device_;
};

QString pathName(DisplayPath path);

} // namespace warpfield
