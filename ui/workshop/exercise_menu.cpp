#include "ui/workshop/exercise_menu.h"

#include "engine/run/scenes.h"
#include "ui/icons.h"
#include "ui/settings_model.h"
#include "ui/workshop/exercise_progress.h"

namespace warpfield {

ExerciseMenu::ExerciseMenu(SettingsModel& model, QWidget* parent) : QMenu(parent) {
    setObjectName("exercise chooser");
    setAttribute(Qt::WA_DeleteOnClose);
    QAction* tally = addAction(QString());
    tally->setEnabled(false);
    int passed = 0;
    const std::vector<Exercise> all = exercises();
    for (int number = 1; const Exercise& exercise : all) {
        const QString& name = exercise.name;
        QAction* entry = addAction(QString("%1.  %2").arg(number++).arg(exercise.title), &model,
                                   [&model, name] { model.openScene(name); });
        if (ExerciseProgress::of(name).passed) {
            entry->setIcon(makeIcon(Glyph::Tick, palette().color(QPalette::LinkVisited)));
            ++passed;
        }
        if (name == model.settings().scene)
            setDefaultAction(entry);
    }
    tally->setText(QString("%1 of %2 passed").arg(passed).arg(all.size()));
    addSeparator();
    addAction("A &kernel of your own", &model, [&model] { model.openScene("kernel"); });
    addAction("&Open an exercise or a .cu file…", &model, [&model] { emit model.fileRequested({}); });
}

} // namespace warpfield
