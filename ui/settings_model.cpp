#include "ui/settings_model.h"

#include "engine/devices.h"
#include "engine/scenes.h"
#include "kernels/error.h"

namespace warpfield {

void SettingsModel::edit(const QString& key, const QString& text) {
    Settings edited = settings_;
    try {
        setValue(edited, key, text);
    } catch (const InputError& error) {
        emit rejected(error.what());
    }
    replace(edited);
}

Settings SettingsModel::sceneWithPreferences(const QString& name) const {
    Settings scene = loadScene(name);
    scene.device = settings_.device;
    scene.threads = settings_.threads;
    scene.colours = settings_.colours;
    scene.theme = settings_.theme;
    return scene;
}

void SettingsModel::openScene(const QString& name) {
    replace(sceneWithPreferences(name));
}

void SettingsModel::openMesh(const QString& path) {
    Settings settings = settings_.kind == Kind::Rays ? settings_ : sceneWithPreferences("cube");
    setValue(settings, "mesh", path);
    replace(settings);
}

void SettingsModel::turnCamera(QPointF pixels) {
    constexpr double degreesPerPixel = 0.4;
    const auto [turn, tilt] = settings_.camera;
    edit("camera", exactText(turn - degreesPerPixel * pixels.x()) + ',' +
                       exactText(tilt + degreesPerPixel * pixels.y()));
}

bool SettingsModel::offers(const Parameter& parameter) const {
    return parameter.appliesTo(settings_.kind) && parameter.value.editor != Editor::None;
}

void SettingsModel::replace(const Settings& settings) {
    if (std::exchange(settings_, settings).kind != settings.kind)
        emit kindChanged(settings_.kind);
    emit changed(settings_);
}

ParameterEditor* SettingsModel::makeEditor(const Parameter& parameter, ParameterEditor::Form form) {
    auto* editor = new ParameterEditor(parameter, form);
    const auto show = [editor](const Settings& settings) {
        editor->showSettings(settings, chooseProcessor(settings.device));
    };
    show(settings_);
    connect(this, &SettingsModel::changed, editor, show);
    connect(editor, &ParameterEditor::edited, this, &SettingsModel::edit);
    connect(editor, &ParameterEditor::fileWanted, this, &SettingsModel::meshWanted);
    return editor;
}

} // namespace warpfield
