// The bottom row: the last message, the value under the cursor, the display path and the device.
#pragma once

#include "ui/canvas.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>

namespace warpfield {

class StatusBar final : public QStatusBar {
    Q_OBJECT

public:
    StatusBar();

    void say(const QString& message);
    void warn(const QString& message);
    void showFrame(const Frame& frame);
    void showPath(DisplayPath path);
    void showPreparation(const QString& stage, double fraction);
    void endPreparation();

signals:
    void cancelRequested();

private:
    QProgressBar* progress_;
    QPushButton* cancel_;
    QLabel* message_;
    QLabel* cursor_;
    QLabel* path_;
    QLabel* device_;
};

QString pathName(DisplayPath path);

} // namespace warpfield
