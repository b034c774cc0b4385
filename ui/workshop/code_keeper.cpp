#include "ui/workshop/code_keeper.h"

#include "engine/formats/output_file.h"
#include "engine/run/scenes.h"
#include "ui/workshop/exercise_progress.h"
#include "ui/workshop/kernel_scene.h"

#include <QFileInfo>

namespace warpfield {

CodeKeeper::CodeKeeper(SettingsModel& model, Document& document) : model_(model), document_(document) {
    quiet_.setSingleShot(true);
    quiet_.setInterval(100);
    connect(&quiet_, &QTimer::timeout, this, &CodeKeeper::lookAtFile);
    connect(&model, &SettingsModel::opened, this, &CodeKeeper::begin);
    connect(&model, &SettingsModel::openingRefused, this, [this] { moveTo(before_); });
    connect(&document, &Document::written, this, [this] { home_.namedByScene = false; });
    begin();
}

QString CodeKeeper::code() const {
    const KernelSettings* kernel = kernelOf(model_.settings());
    return kernel != nullptr ? asCode(kernel->code.text) : QString();
}

bool CodeKeeper::hasUnsavedEdits() const {
    return hasHome() && code() != home_.kept;
}

void CodeKeeper::begin() {
    const Settings& settings = model_.settings();
    Home home{.kept = code()};
    if (const KernelSettings* kernel = kernelOf(settings); kernel != nullptr && !kernel->code.path.isEmpty())
        home.path = QFileInfo(kernel->code.path).absoluteFilePath();
    // A lesson may bring an exercise with other code, which must not take the place of the student's.
    else if (exerciseIndex(settings) &&
             asCode(kernelOf(resumed(loadScene(settings.scene)))->code.text) == home.kept)
        home.exercise = settings.scene;
    home.namedByScene = !home.path.isEmpty();
    before_ = home_;
    moveTo(home);
}

void CodeKeeper::moveTo(Home home) {
    home_ = std::move(home);
    watcher_.reset();
    if (!home_.path.isEmpty()) {
        // A file that is replaced by another of its name shows only as a change of its folder.
        watcher_.emplace(QStringList{home_.path, QFileInfo(home_.path).path()});
        for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
            connect(&*watcher_, signal, this, [this] { quiet_.start(); });
    }
    emit stateChanged();
}

void CodeKeeper::take(const QString& text) {
    setCode(model_, text);
    if (!hasHome()) {
        emit model_.authored();
    } else if (home_.exercise.isEmpty() || !keepWithExercise()) {
        document_.noteUnkept();
    }
    emit stateChanged();
}

bool CodeKeeper::keepWithExercise() {
    ExerciseProgress progress = ExerciseProgress::of(home_.exercise);
    progress.code = code();
    if (!progress.keep(home_.exercise)) {
        emit failed("Your progress cannot be written to your data folder. Save the code to a file yourself.");
        return false;
    }
    noteKept(progress.code);
    return true;
}

void CodeKeeper::noteKept(const QString& code) {
    home_.kept = code;
    home_.rival.reset();
    if (document_.path().isEmpty() || home_.namedByScene)
        document_.noteKept([&](Settings& saved) { saved.as<KernelSettings>().code.text = code; });
    if (hasUnsavedEdits())
        document_.noteUnkept();
    emit stateChanged();
}

void CodeKeeper::lookAtFile() {
    if (!watcher_ || kernelOf(model_.settings()) == nullptr || !QFileInfo::exists(home_.path))
        return;
    watcher_->removePath(home_.path);
    watcher_->addPath(home_.path);
    Settings read = model_.settings();
    try {
        setValue(read, "code", home_.path);
    } catch (const InputError& error) {
        emit failed(error.what());
        return;
    }
    const QString theirs = asCode(kernelOf(read)->code.text);
    model_.settle();
    home_.rival = theirs != home_.kept ? std::optional(theirs) : std::nullopt;
    if (inConflict() && (!hasUnsavedEdits() || theirs == code()))
        loadTheirs();
    emit stateChanged();
}

void CodeKeeper::loadTheirs() {
    model_.settle();
    const QString theirs = home_.rival.value_or(home_.kept);
    setCode(model_, theirs);
    noteKept(theirs);
}

void CodeKeeper::keepMine() {
    noteKept(home_.rival.value_or(home_.kept));
}

bool CodeKeeper::save() {
    model_.settle();
    if (!home_.exercise.isEmpty()) {
        emit said("An exercise's code is kept as you type. For a file of it, choose File, Save code as.");
        return keepWithExercise();
    }
    lookAtFile();
    if (inConflict())
        emit failed(QString("%1 was not saved, because another program has changed it. Choose which to keep.")
                        .arg(QFileInfo(home_.path).fileName()));
    return !inConflict() && saveAs(home_.path);
}

bool CodeKeeper::saveAs(const QString& path) {
    model_.settle();
    if (kernelOf(model_.settings()) == nullptr)
        return false;
    try {
        writeWholeFile(path, code().toUtf8());
    } catch (const std::exception& error) {
        emit failed(error.what());
        return false;
    }
    emit said("Saved " + path);
    if (const QString absolute = QFileInfo(path).absoluteFilePath(); absolute != home_.path)
        moveTo({.path = absolute});
    noteKept(code());
    return true;
}

} // namespace warpfield
