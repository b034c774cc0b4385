#include "ui/lessons/lessons.h"

#include "ui/lessons/key_list.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/presenter.h"
#include "ui/status_bar.h"
#include "ui/tool_bar.h"

#include <QFileDialog>
#include <QMenu>

namespace warpfield {
namespace {

void openLesson(MainWindow& window, const QString& nameOrPath) {
    try {
        startLesson(window, loadLesson(nameOrPath));
    } catch (const InputError& error) {
        window.status().warn(error.what());
    }
}

void askForLesson(MainWindow& window) {
    auto* dialog = new QFileDialog(&window, "Open a lesson", {}, "Lessons (*.toml)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &window,
                     [&window](const QString& path) { openLesson(window, path); });
    dialog->open();
}

/// The lessons are read only now, so that they cost the start of the program nothing.
void chooseLesson(MainWindow& window, QAction* tool) {
    auto* menu = new QMenu(&window);
    menu->setObjectName("lesson chooser");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    for (const QString& name : lessonNames()) {
        const Lesson lesson = loadLesson(name);
        menu->addAction(QString("%1.  %2").arg(menu->actions().size() + 1).arg(lesson.title), &window,
                        [&window, lesson] { startLesson(window, lesson); })
            ->setToolTip(lesson.summary);
    }
    menu->addSeparator();
    menu->addAction("&Open a lesson file…", &window, [&window] { askForLesson(window); });
    menu->addAction("&Keys\t?", &window, [&window] { showKeyList(window); });
    const QWidget* button = window.toolBar().widgetForAction(tool);
    menu->popup(button->isVisible() ? button->mapToGlobal(button->rect().bottomLeft())
                                    : window.geometry().center() - QRect({}, menu->sizeHint()).center());
}

QAction* addTeachingTool(MainWindow& window, const QString& name, const QKeySequence& keys,
                         const QString& help) {
    QAction* action = window.addAction(name, keys);
    action->setObjectName(name);
    action->setToolTip(QString("%1 (%2)").arg(help, keys.toString()));
    window.toolBar().addTool(action);
    return action;
}

} // namespace

void addLessons(MainWindow& window) {
    auto* player = new LessonPlayer(window);
    auto* presenter = new Presenter(window);
    QObject::connect(presenter, &Presenter::changed, player, &LessonPlayer::setPresenting);

    QAction* lessons = addTeachingTool(window, "Lessons", Qt::Key_F2, "Choose a lesson");
    QObject::connect(lessons, &QAction::triggered, &window,
                     [&window, lessons] { chooseLesson(window, lessons); });
    QObject::connect(addTeachingTool(window, "Present", Qt::Key_F11, "Fill the screen, in large type"),
                     &QAction::triggered, presenter,
                     [presenter] { presenter->setPresenting(!presenter->presenting()); });
    window.addAction("Keys", &window, [&window] { showKeyList(window); })
        ->setShortcuts({Qt::Key_Question, Qt::Key_F1});
}

void startLesson(MainWindow& window, const Lesson& lesson) {
    window.findChild<LessonPlayer*>()->start(lesson);
}

void startPresenting(MainWindow& window) {
    window.findChild<Presenter*>()->setPresenting(true);
}

} // namespace warpfield
