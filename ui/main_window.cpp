#include "ui/main_window.h"

#include "engine/devices.h"
#include "ui/control_panel.h"
#include "ui/export_menu.h"
#include "ui/field_view.h"
#include "ui/results_panel.h"
#include "ui/status_bar.h"
#include "ui/theme.h"
#include "ui/tool_bar.h"
#include "ui/view_bar.h"

#include <QBoxLayout>
#include <QKeyEvent>

namespace warpfield {

MainWindow::MainWindow(const Settings& settings)
    : model_(settings), engine_(std::make_unique<Session>(settings)), shown_(settings) {
    applyTheme(settings.theme);
    auto* exportMenu = new ExportMenu(model_, engine_, this);
    toolBar_ = new ToolBar(model_, exportMenu);
    fieldView_ = new FieldView(settings.openGl);
    results_ = new ResultsPanel;
    status_ = new StatusBar;
    addToolBar(toolBar_);
    setStatusBar(status_);

    auto* body = new QWidget;
    auto* columns = new QHBoxLayout(body);
    columns->setContentsMargins({});
    columns->setSpacing(0);
    columns->addWidget(new ControlPanel(model_));
    columns->addWidget(makeCentre(), 1);
    columns->addWidget(results_);
    setCentralWidget(body);

    connect(exportMenu, &ExportMenu::started, status_, &StatusBar::say);
    connectControls();
    connectEngine();
    showSettings(settings);
    status_->say(fallbackNotice(settings.device));
    fieldView_->setFocus();
    resize(1280, 720);
}

QWidget* MainWindow::makeCentre() {
    QLabel* hint = makeLabel(model_.settings().hint, "hint");
    hint->setAlignment(Qt::AlignCenter);
    hint->setWordWrap(true);
    hint->setContentsMargins(8, 0, 8, 8);
    connect(&model_, &SettingsModel::changed, hint, [hint](const Settings& settings) { hint->setText(settings.hint); });

    auto* centre = new QWidget;
    centre->setBackgroundRole(QPalette::Base);
    centre->setAutoFillBackground(true);
    auto* rows = new QVBoxLayout(centre);
    rows->setContentsMargins({});
    rows->setSpacing(2);
    rows->addWidget(new ViewBar(model_));
    rows->addWidget(fieldView_, 1);
    rows->addWidget(hint);
    return centre;
}

void MainWindow::connectControls() {
    connect(&model_, &SettingsModel::changed, this, &MainWindow::showSettings);
    connect(&model_, &SettingsModel::changed, &engine_, &Engine::setSettings);
    connect(&model_, &SettingsModel::rejected, status_, &StatusBar::warn);
    connect(toolBar_, &ToolBar::runningRequested, &engine_, &Engine::setRunning);
    connect(toolBar_, &ToolBar::stepRequested, &engine_, &Engine::step);
    connect(toolBar_, &ToolBar::resetRequested, &engine_, &Engine::reset);
    connect(fieldView_, &FieldView::viewportChanged, &engine_, &Engine::setViewport);
    connect(fieldView_, &FieldView::painted, status_, &StatusBar::showPath);
    connect(fieldView_, &FieldView::painted, this, &MainWindow::painted);
    addAction("Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::connectEngine() {
    framePause_.setSingleShot(true);
    framePause_.setTimerType(Qt::PreciseTimer);
    framePause_.setInterval(15);
    connect(&framePause_, &QTimer::timeout, this, &MainWindow::showNewestFrame);
    connect(&engine_, &Engine::frameReady, this, [this] {
        if (!framePause_.isActive())
            showNewestFrame();
    });
    connect(&engine_, &Engine::said, status_, &StatusBar::say);
    connect(&engine_, &Engine::failed, status_, &StatusBar::warn);
    connect(&engine_, &Engine::refused, this, [this](const QString& message, const Settings& kept) {
        model_.replace(kept);
        status_->warn(message);
    });
}

void MainWindow::showSettings(const Settings& settings) {
    setWindowTitle(settings.title + " – Warpfield");
    const Settings before = std::exchange(shown_, settings);
    if (before.theme != settings.theme)
        applyTheme(settings.theme);
    if (effectOfChange(before, settings) != Effect::None)
        status_->say({});
}

void MainWindow::showNewestFrame() {
    const Frame* newest = engine_.takeFrame();
    if (newest == nullptr)
        return;
    framePause_.start();
    frame_ = newest;
    toolBar_->showRunning(frame_->running);
    fieldView_->showFrame(*frame_);
    results_->showFrame(*frame_);
    status_->showFrame(*frame_);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // Not a shortcut, which would take the key from a focused button.
    if (event->key() == Qt::Key_Space)
        toolBar_->toggleRunning();
    else
        QMainWindow::keyPressEvent(event);
}

} // namespace warpfield
