#include "ui/lessons/lesson_chooser.h"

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
    for (const QString& name : lessonNames()) {
        const Lesson lesson = loadLesson(name);
        menu->addAction(QString("%1.  %2").arg(menu->actions().size() + 1).arg(lesson.title), this,
                        [this, lesson] { player_.start(lesson); })
            ->setToolTip(lesson.summary);
    }
    menu->addSeparator();
    menu->addAction("&Open a lesson file…", this, &LessonChooser::askForFile);
    menu->addAction("&Keys\t?", this, [this] { showKeyList(*window_); });
    popUpUnder(*menu, button);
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
