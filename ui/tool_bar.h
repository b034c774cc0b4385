// The top row: scene, run controls, pace, export and theme.
#pragma once

#include "ui/settings_model.h"

#include <QToolBar>

namespace warpfield {

class ToolBar final : public QToolBar {
    Q_OBJECT

public:
    ToolBar(SettingsModel& model, QMenu* exportMenu);

    /// Adds a button at the right, before Export.
    void addTool(QAction* action);
    void showRunning(bool running);
    void toggleRunning() { emit runningRequested(!running_); }

signals:
    void runningRequested(bool running);
    void stepRequested();
    void resetRequested();

private:
    void changeEvent(QEvent* event) override;
    QAction* addCommand(const QString& name, const QKeySequence& keys, const QString& help);
    void drawIcons();

    QAction* run_ = nullptr;
    QAction* step_ = nullptr;
    QAction* reset_ = nullptr;
    QAction* open_ = nullptr;
    QAction* export_ = nullptr;
    bool running_ = true;
};

} // namespace warpfield
