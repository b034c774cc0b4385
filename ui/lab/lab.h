// The Lab: one dock, closed at first, with one tab at a time.
#pragma once

#include <QDockWidget>
#include <QHash>

class QTabWidget;

namespace warpfield {

class Engine;
class ExportMenu;
class FieldView;
class FrameSource;
class SettingsModel;
class StatusBar;

class Lab final : public QDockWidget {
    Q_OBJECT

public:
    Lab(SettingsModel& model, Engine& engine, const FrameSource& frames, FieldView& field, StatusBar& status,
        ExportMenu& exports, QWidget* parent);

    /// Opens and closes the lab.
    [[nodiscard]] QAction* toggle() const { return toggle_; }
    /// Opens the lab at one of the labTabs. An empty name closes it.
    void showTab(const QString& name);
    void requestWidth(int pixels) { emit widthRequested(pixels); }

signals:
    void aboutToOpen();
    void closed();
    /// A dock cannot set its own width.
    void widthRequested(int pixels);

private:
    void setOpen(bool open);
    /// Only when the lab first opens, so that it costs the start of the program nothing.
    QWidget* makeBody();

    SettingsModel& model_;
    Engine& engine_;
    const FrameSource& frames_;
    FieldView& field_;
    StatusBar& status_;
    ExportMenu& exports_;
    QAction* toggle_;
    QTabWidget* tabs_ = nullptr;
    QHash<QString, QWidget*> pages_;
};

} // namespace warpfield
