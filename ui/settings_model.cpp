#include "ui/settings_model.h"

#include "engine/core/devices.h"
#include "engine/run/scenes.h"
#include "kernels/error.h"
#include "ui/workshop/exercise_progress.h"

namespace warpfield {

class SettingsModel::Step final : public QUndoCommand {
public:
    Step(SettingsModel& model, const QString& name, Settings after)
        : QUndoCommand(name), model_(model), id_(model.step_), before_(model.settings_),
          after_(std::move(after)) {}

    [[nodiscard]] int id() const override { return id_; }
    void undo() override { model_.show(before_); }
    void redo() override { model_.show(after_); }

    bool mergeWith(const QUndoCommand* next) override {
        if (next->text() != text())
            return false;
        after_ = static_cast<const Step*>(next)->after_;
        setObsolete(effectOfChange(before_, after_) == Effect::None);
        return true;
    }

    /// The engine may have taken the first part of a drag. Returns whether anything of the step is left.
    bool endAt(const Settings& kept) {
        after_ = kept;
        return effectOfChange(before_, after_) != Effect::None;
    }

    void amend(const std::function<void(Settings&)>& edit) {
        edit(before_);
        edit(after_);
    }

private:
    SettingsModel& model_;
    int id_;
    Settings before_;
    Settings after_;
};

void SettingsModel::adjust(const QString& key, const QString& text) {
    Settings edited = settings_;
    try {
        setValue(edited, key, text);
    } catch (const InputError& error) {
        emit rejected(error.what());
        return show(settings_);
    }
    change(parameter(edited, key).label.section(',', 0, 0).toLower(), edited);
}

void SettingsModel::edit(const QString& key, const QString& text) {
    endStep();
    adjust(key, text);
    endStep();
}

void SettingsModel::replace(const Settings& settings) {
    if (settings.scene != settings_.scene || settings.type != settings_.type)
        return begin(settings, {});
    endStep();
    change("settings", settings);
}

void SettingsModel::change(const QString& name, const Settings& settings) {
    if (effectOfChange(settings_, settings) == Effect::None)
        show(settings);
    else
        history_.push(new Step(*this, name, settings));
}

/// QUndoStack lends its commands only as const. Null if there is no such step.
SettingsModel::Step* SettingsModel::stepAt(int index) {
    return static_cast<Step*>(const_cast<QUndoCommand*>(history_.command(index)));
}

void SettingsModel::amend(const std::function<void(Settings&)>& edit) {
    for (int index = 0; index < history_.count(); ++index)
        stepAt(index)->amend(edit);
    Settings edited = settings_;
    edit(edited);
    amended_ = true;
    show(edited);
}

void SettingsModel::revert(const Settings& kept) {
    const bool otherScene = kept.scene != settings_.scene;
    const bool reopened =
        history_.count() == 0 && !amended_ && effectOfChange(kept, settings_) != Effect::None;
    Step* last = stepAt(history_.index() - 1);
    if (otherScene) {
        history_.clear();
    } else if (last != nullptr && !history_.canRedo() && !last->endAt(kept)) {
        last->setObsolete(true); // The stack drops it when it is undone.
        history_.undo();
    }
    emit reverting(kept, reopened || otherScene);
    show(kept);
    if (reopened || otherScene)
        emit openingRefused();
}

void SettingsModel::begin(const Settings& scene, const QString& path) {
    settle();
    history_.clear();
    amended_ = false;
    const Settings left = std::exchange(settings_, scene);
    emit opened(left, path);
    if (left.type != settings_.type)
        emit kindChanged();
    emit changed(settings_);
}

void SettingsModel::show(const Settings& settings) {
    const SimulationType* before = settings_.type;
    settings_ = settings;
    if (before != settings_.type)
        emit kindChanged();
    emit changed(settings_);
}

void SettingsModel::openScene(Settings scene, const QString& path) {
    if (scene.device == Device::Auto)
        scene.device = settings_.device;
    if (!isSceneFile(scene.scene))
        scene.colours = settings_.colours;
    scene.threads = settings_.threads;
    scene.theme = settings_.theme;
    begin(scene, path);
}

void SettingsModel::openScene(const QString& nameOrPath) {
    settle();
    try {
        const Settings scene = resumed(loadScene(nameOrPath));
        checkObstacles(scene);
        openScene(scene, isSceneFile(nameOrPath) ? nameOrPath : QString());
    } catch (const InputError& error) {
        emit rejected(error.what());
    }
}

void SettingsModel::openMesh(const QString& path) {
    if (offers(settings_, "mesh"))
        return edit("mesh", path);
    Settings cube = loadScene("cube");
    setValue(cube, "mesh", path);
    openScene(cube, {});
}

void SettingsModel::openFixedCells(const QString& path) {
    const bool onPlate = offers(settings_, "fixed");
    Settings plate = onPlate ? settings_ : loadScene(openingScene);
    try {
        setValue(plate, "fixed", path);
    } catch (const InputError& error) {
        emit rejected(error.what());
        return;
    }
    if (!onPlate)
        openScene(openingScene);
    Settings edited = settings_;
    edited.own = plate.own;
    endStep();
    change("fixed cells", edited);
    emit authored();
}

void SettingsModel::openCode(const QString& path) {
    try {
        Settings scene = offers(settings_, "code") ? settings_ : loadScene("kernel");
        setValue(scene, "code", path);
        openScene(scene, {});
    } catch (const InputError& error) {
        emit rejected(error.what());
    }
}

ParameterEditor* SettingsModel::makeEditor(const Parameter& parameter, ParameterEditor::Form form,
                                           RowControl* control) {
    auto* editor = new ParameterEditor(parameter, form, control);
    // A control may outlast its scene by a moment. Even in a common row, a kind's functions read its own
    // settings.
    const bool common =
        offers(Settings(), parameter.key) && !parameter.obstacle && !parameter.meaning && !parameter.matters;
    const auto display = [editor, common, type = settings_.type](const Settings& settings) {
        if (common || settings.type == type)
            editor->showSettings(settings, chooseProcessor(settings));
    };
    display(settings_);
    connect(this, &SettingsModel::changed, editor, display);
    connect(editor, &ParameterEditor::edited, this, &SettingsModel::adjust);
    connect(editor, &ParameterEditor::finished, this, &SettingsModel::endStep);
    connect(editor, &ParameterEditor::fileRequested, this, &SettingsModel::fileRequested);
    if (parameter.value.editor == Editor::Text)
        connect(editor, &ParameterEditor::edited, this, &SettingsModel::authored);
    return editor;
}

} // namespace warpfield
