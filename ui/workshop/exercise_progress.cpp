#include "ui/workshop/exercise_progress.h"

#include "engine/run/scenes.h"
#include "ui/workshop/kernel_scene.h"

#include <QSettings>
#include <QStandardPaths>

namespace warpfield {
namespace {

QSettings progressFile() {
    return QSettings(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                         "/warpfield/exercises.ini",
                     QSettings::IniFormat);
}

} // namespace

ExerciseProgress ExerciseProgress::of(const QString& exercise) {
    QSettings file = progressFile();
    file.beginGroup(exercise);
    return {file.value("code").toString(), file.value("hints").toInt(), file.value("solution").toBool(),
            file.value("passed").toBool()};
}

bool ExerciseProgress::keep(const QString& exercise) const {
    QSettings file = progressFile();
    file.beginGroup(exercise);
    file.setValue("code", code);
    file.setValue("hints", hintsShown);
    file.setValue("solution", solutionShown);
    file.setValue("passed", passed);
    file.sync();
    return file.status() == QSettings::NoError;
}

std::optional<int> exerciseIndex(const Settings& scene) {
    if (kernelOf(scene) == nullptr)
        return std::nullopt;
    const std::vector<Exercise> all = exercises();
    const auto found = std::ranges::find(all, scene.scene, &Exercise::name);
    return found != all.end() ? std::optional<int>(found - all.begin()) : std::nullopt;
}

Settings resumed(Settings scene) {
    if (!exerciseIndex(scene))
        return scene;
    if (const QString code = ExerciseProgress::of(scene.scene).code; !code.isEmpty())
        scene.as<KernelSettings>().code.text = code;
    return scene;
}

bool setsTheSameTest(const Settings& settings, const Settings& exercise) {
    return std::ranges::all_of(
        words("solution size grid arguments limits check-sizes allowance iterations"),
        [&](const QString& key) { return valueText(settings, key) == valueText(exercise, key); });
}

} // namespace warpfield
