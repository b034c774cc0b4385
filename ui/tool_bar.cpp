#include "ui/tool_bar.h"

#include "engine/scenes.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QEvent>
#include <QMenu>
#include <QToolButton>

namespace warpfield {
namespace {

QComboBox* makeSceneChooser(SettingsModel& model) {
    auto* chooser = new QComboBox;
    chooser->setObjectName("scene");
    chooser->setAccessibleName("Scene");
    for (const QString& name : sceneNames())
        chooser->addItem(loadScene(name).title, name);
    const auto show = [chooser](const Settings& settings) {
        chooser->setCurrentIndex(chooser->findData(settings.scene));
    };
    show(model.settings());
    QObject::connect(&model, &SettingsModel::changed, chooser, show);
    QObject::connect(chooser, &QComboBox::activated, &model,
                     [chooser, &model] { model.openScene(chooser->currentData().toString()); });
    return chooser;
}

} // namespace

ToolBar::ToolBar(SettingsModel& model, QMenu* exportMenu) {
    setMovable(false);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({16, 16});
    const auto addEditor = [&](const char* key) {
        addWidget(model.makeEditor(parameter(model.settings().kind, key), ParameterEditor::Form::Bar));
    };

    addWidget(makeSceneChooser(model));
    addSeparator();
    run_ = addCommand("Pause", Qt::Key_F5, "Run or pause (Space, F5)");
    run_->setObjectName("Run");
    step_ = addCommand("Step", Qt::Key_F10, "Pause, and do one step (F10)");
    reset_ = addCommand("Reset", Qt::CTRL | Qt::Key_R, "Go back to the start (Ctrl+R)");
    connect(run_, &QAction::triggered, this, &ToolBar::toggleRunning);
    connect(step_, &QAction::triggered, this, &ToolBar::stepRequested);
    connect(reset_, &QAction::triggered, this, &ToolBar::resetRequested);
    addSeparator();
    addEditor("pace");

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);
    addEditor("theme");
    addSeparator();
    open_ = addCommand("Open mesh", QKeySequence::Open,
                       "Cast rays in a Gmsh mesh (Ctrl+O), or drop one on the window");
    connect(open_, &QAction::triggered, &model, &SettingsModel::meshWanted);
    export_ = addCommand("Export", {}, "Save the field or the history");
    auto* exportButton = qobject_cast<QToolButton*>(widgetForAction(export_));
    exportButton->setMenu(exportMenu);
    exportButton->setPopupMode(QToolButton::InstantPopup);

    drawIcons();
    // The row must not shift when "Pause" turns into the shorter "Run".
    widgetForAction(run_)->setMinimumWidth(widgetForAction(run_)->sizeHint().width());
}

QAction* ToolBar::addCommand(const QString& name, const QKeySequence& keys, const QString& help) {
    QAction* action = addAction(name);
    action->setObjectName(name);
    action->setShortcut(keys);
    action->setToolTip(help);
    widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    return action;
}

void ToolBar::addTool(QAction* action) {
    insertAction(export_, action);
    widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
}

void ToolBar::showRunning(bool running) {
    if (std::exchange(running_, running) == running)
        return;
    run_->setText(running ? "Pause" : "Run");
    drawIcons();
}

void ToolBar::drawIcons() {
    const QColor ink = palette().color(QPalette::WindowText);
    run_->setIcon(makeIcon(running_ ? Glyph::Pause : Glyph::Run, ink));
    step_->setIcon(makeIcon(Glyph::Step, ink));
    reset_->setIcon(makeIcon(Glyph::Reset, ink));
    open_->setIcon(makeIcon(Glyph::Open, ink));
    export_->setIcon(makeIcon(Glyph::Export, ink));
}

void ToolBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && export_ != nullptr)
        drawIcons();
    QToolBar::changeEvent(event);
}

} // namespace warpfield
