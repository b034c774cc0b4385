#include "ui/lab/lab.h"

#include "ui/field_view.h"
#include "ui/lab/tabs.h"
#include "ui/layout/fitting.h"
#include "ui/widgets.h"

#include <QAction>
#include <QScrollArea>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace warpfield {

Lab::Lab(SettingsModel& model, Engine& engine, const FrameSource& frames, FieldView& field, StatusBar& status,
         ExportMenu& exports, QWidget* parent)
    : QDockWidget("Lab", parent), model_(model), engine_(engine), frames_(frames), field_(field),
      status_(status), exports_(exports), toggle_(new QAction("Lab", this)) {
    setObjectName("lab");
    makePlain(*this); // The tabs are title enough, and the button closes it.
    toggle_->setObjectName("Lab");
    toggle_->setCheckable(true);
    toggle_->setShortcut(Qt::CTRL | Qt::Key_L);
    toggle_->setToolTip("See what each choice costs, and what each mistake does (Ctrl+L)");
    connect(toggle_, &QAction::toggled, this, &Lab::setOpen);
}

QWidget* Lab::makeBody() {
    auto* measurements = new MeasurementBar(engine_, frames_, status_, field_);
    tabs_ = new QTabWidget;
    tabs_->setDocumentMode(true);
    tabs_->tabBar()->setDrawBase(false);
    tabs_->tabBar()->setAccessibleName("Lab");
    const auto add = [this](const char* name, const char* title, QWidget* page) {
        page->setObjectName(name);
        page->layout()->setContentsMargins(0, 6, 0, 0);
        tabs_->addTab(pages_[name] = makeScrollingPage(page), title);
    };
    add("race", "Race", makeRaceTab(model_, exports_, *measurements));
    add("blocks", "Blocks", makeBlocksTab(model_, frames_, field_, status_, exports_, *measurements));
    add("sweeps", "Sweeps", makeStudiesTab(model_, status_, exports_, *measurements));
    add("timeline", "Timeline", makeTimelineTab(model_, *measurements));
    add("break-it", "Break it", makeMistakesTab(model_, frames_));
    add("code", "Code", makeCodeTab(frames_));

    auto* body = new QWidget;
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins(8, 10, 12, 10);
    layout->addWidget(tabs_, 1);
    layout->addWidget(measurements);
    return body;
}

void Lab::setOpen(bool open) {
    if (!open) {
        hide();
        emit closed();
        return;
    }
    emit aboutToOpen();
    const bool first = widget() == nullptr;
    if (first)
        setWidget(makeBody());
    show();
    if (first)
        requestWidth(std::max(480, window()->width() / 3));
}

void Lab::showTab(const QString& name) {
    toggle_->setChecked(!name.isEmpty());
    if (QWidget* page = pages_.value(name))
        tabs_->setCurrentWidget(page);
}

} // namespace warpfield
