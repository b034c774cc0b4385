#include "ui/lessons/lesson_chooser.h"

#include "engine/run/scenes.h"
#include "engine/teaching/lessons/course.h"
#include "kernels/error.h"
#include "ui/lessons/key_list.h"
#include "ui/lessons/lesson_player.h"
#include "ui/widgets.h"

#include <QFileDialog>
#include <QMenu>

namespace warpfield {

LessonChooser::LessonChooser(LessonPlayer& player, QWidget* parent)
    : QObject(parent), player_(player), window_(parent) {}

/// The lessons are read only now, so that they cost the start of the program nothing.
void LessonChooser::popUp(const QWidget& button) {
    auto* menu = new QMenu(window_);
    menu->setObjectName("lesson chooser");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    for (const Course& course : courses())
        listCourse(course, *menu->addMenu(course.title));
    menu->addSeparator();
    menu->addAction("&Open a lesson file…", this, &LessonChooser::askForFile);
    menu->addAction("&Keys\t?", this, [this] { showKeyList(*window_); });
    popUpUnder(*menu, button);
}

void LessonChooser::listCourse(const Course& course, QMenu& menu) {
    menu.setToolTipsVisible(true);
    const std::vector<Exercise> allExercises = exercises();
    for (const CourseUnit& unit : course.units) {
        const Lesson lesson = loadLesson(unit.lesson);
        menu.addAction(lesson.title, this, [this, lesson] { player_.start(lesson); })
            ->setToolTip(lesson.summary);
        for (const QString& name : unit.exercises)
            menu.addAction("        Exercise: " +
                               std::ranges::find(allExercises, name, &Exercise::name)->title,
                           this, [this, name] {
                               player_.end();
                               emit exerciseChosen(name);
                           });
    }
}

void LessonChooser::askForFile() {
    auto* dialog = new QFileDialog(window_, "Open a lesson", {}, "Lessons (*.toml)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        try {
            player_.start(loadLesson(path));
        } catch (const InputError& error) {
            emit failed(error.what());
        }
    });
    dialog->open();
}

} // namespace warpfield
