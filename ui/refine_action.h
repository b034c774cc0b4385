// The command that solves the scene again with half the spacing, while the run on show goes on.
#pragma once

#include <QAction>

namespace warpfield {

class ExportMenu;
class SettingsModel;
class StatusBar;

/// It hides itself for a kind of scene that has no spacing to halve.
class RefineAction final : public QAction {
    Q_OBJECT

public:
    /// `window` gets the shortcut and the dialogs.
    RefineAction(SettingsModel& model, StatusBar& status, ExportMenu& exports, QWidget* window);

private:
    void start();

    SettingsModel& model_;
    StatusBar& status_;
    ExportMenu& exports_;
    QWidget* window_;
};

} // namespace warpfield
