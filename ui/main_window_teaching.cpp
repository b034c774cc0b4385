// The main window's wiring for a class: lessons, homework, presenting, and the ways in.
#include "engine/run/scenes.h"
#include "ui/control_panel.h"
#include "ui/enclosure/enclosure_panel.h"
#include "ui/export/export_menu.h"
#include "ui/field_view.h"
#include "ui/files/file_menu.h"
#include "ui/help/help_menu.h"
#include "ui/help/welcome_bar.h"
#include "ui/homework/homework_panel.h"
#include "ui/layout/fitting.h"
#include "ui/lessons/lesson_chooser.h"
#include "ui/lessons/lesson_panels.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lesson_pointer.h"
#include "ui/lessons/presenter.h"
#include "ui/lessons/stage/stage.h"
#include "ui/main_window.h"
#include "ui/results_panel.h"
#include "ui/status_bar.h"
#include "ui/symptom_bar.h"
#include "ui/tool_bar.h"
#include "ui/warning_bar.h"
#include "ui/workshop/workshop.h"

#include <QLabel>

namespace warpfield {

void MainWindow::addLessons() {
    auto* panels = new LessonPanels(*fieldView_, *results_, *lab_, this);
    auto* pointer = new LessonPointer(*controls_, *viewBar_, *results_, this);
    connect(pointer, &LessonPointer::aboutToPointAt, workshop_, &Workshop::reveal);
    lessonPlayer_ = new LessonPlayer(model_, engine_, frames_, *status_, *stage_, *panels, *pointer, this);
    connect(stage_, &Stage::changed, this, [this] {
        workshop_->setStaged(stage_->isSet());
        arrangePanels();
    });
    // A warning about the run would give the prediction away.
    connect(lessonPlayer_, &LessonPlayer::askingChanged, warnings_, &WarningBar::setWithheld);
    addDockWidget(Qt::BottomDockWidgetArea, lessonPlayer_->dock());

    auto* chooser = new LessonChooser(*lessonPlayer_, this);
    connect(chooser, &LessonChooser::failed, status_, &StatusBar::warn);
    connect(chooser, &LessonChooser::exerciseChosen, this, [this](const QString& name) {
        model_.openScene(name);
        workshop_->focusEditor();
    });
    QAction* lessons = addTool("Lessons", Qt::Key_F2, "Choose a lesson");
    connect(lessons, &QAction::triggered, chooser,
            [this, chooser, lessons] { chooser->popUp(*toolBar_->widgetForAction(lessons)); });
    connect(welcome_, &WelcomeBar::lessonRequested, chooser, &LessonChooser::popUp);
}

void MainWindow::addHomework(ExportMenu& exports) {
    homework_ = new HomeworkPanel(model_, frames_, exports, this);
    addDockWidget(Qt::BottomDockWidgetArea, homework_);
    exports.addBesideReport(homework_->toggle());
    addAction(homework_->toggle());
    keepSize(*this, *homework_, *homework_->toggle());
    connect(lessonPlayer_, &LessonPlayer::predicted, homework_, &HomeworkPanel::notePrediction);
    connect(lessonPlayer_, &LessonPlayer::tasksRequested, this, [this](const Lesson& lesson) {
        presenter_->setPresenting(false);
        homework_->openTasks(lesson);
    });
    // It shares the foot of the window with the lesson's strip.
    connect(lessonPlayer_, &LessonPlayer::activeChanged, this, [this] {
        if (lessonPlayer_->active())
            homework_->toggle()->setChecked(false);
    });
    connect(homework_, &HomeworkPanel::aboutToOpen, this, [this] {
        welcome_->hide();
        lessonPlayer_->end();
    });
}

void MainWindow::addPresenter() {
    presenter_ = new Presenter(model_, *this);
    presenter_->hideWhilePresenting({toolBar_, status_, controls_});
    presenter_->addToggleKey(Qt::Key_C, controls_);
    presenter_->addToggleKey(Qt::Key_R, results_);
    connect(addTool("Present", Qt::Key_F11, "Fill the screen, in large type"), &QAction::triggered,
            presenter_, [this] { presenter_->setPresenting(!presenter_->presenting()); });

    const auto showHint = [this] {
        hint_->setVisible(!lessonPlayer_->active() && !presenter_->presenting() && !workshop_->isActive() &&
                          !enclosure_->isOpen());
    };
    connect(enclosure_, &EnclosurePanel::openChanged, this, showHint);
    connect(lessonPlayer_, &LessonPlayer::activeChanged, this, showHint);
    connect(workshop_, &Workshop::activeChanged, this, showHint);
    connect(presenter_, &Presenter::changed, this, [this, showHint](bool presenting) {
        workshop_->setPresenting(presenting);
        welcome_->hide();
        arrangePanels();
        showHint();
        lessonPlayer_->setPresenting(presenting);
        fieldView_->setFocus();
    });
}

void MainWindow::addWelcome(const HelpMenu& help) {
    connect(welcome_, &WelcomeBar::galleryRequested, fileMenu_, &FileMenu::showGallery);
    connect(&help, &HelpMenu::welcomeRequested, this, [this] {
        lessonPlayer_->end();
        model_.openScene(openingScene);
        greet();
    });
    connect(lessonPlayer_, &LessonPlayer::activeChanged, this, [this] { // These would give its answers away.
        controls_->setRecordingsShown(!lessonPlayer_->active());
        symptomBar_->setMuted(lessonPlayer_->active());
    });
}

} // namespace warpfield
