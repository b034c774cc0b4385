// The settings that the user wants. Every control reads them here, and changes them here.
#pragma once

#include "ui/parameter_editor.h"

namespace warpfield {

class SettingsModel final : public QObject {
    Q_OBJECT

public:
    explicit SettingsModel(Settings settings) : settings_(std::move(settings)) {}

    [[nodiscard]] const Settings& settings() const { return settings_; }

    /// Bad text changes nothing, and is reported through rejected().
    void edit(const QString& key, const QString& text);
    /// Keeps what belongs to this user and this machine rather than to a scene.
    void openScene(const QString& name);
    /// From a plate, it moves to a ray scene first.
    void openMesh(const QString& path);
    void turnCamera(QPointF pixels);
    void replace(const Settings& settings);

    /// Whether the present scene has a control for it.
    [[nodiscard]] bool offers(const Parameter& parameter) const;
    /// A control that stays in step with the model.
    ParameterEditor* makeEditor(const Parameter& parameter, ParameterEditor::Form form);

signals:
    /// Also sent after a rejected edit, so that the control goes back.
    void changed(const warpfield::Settings& settings);
    /// Sent before changed(): the controls are others now.
    void kindChanged(warpfield::Kind kind);
    void rejected(const QString& message);
    void meshWanted();

private:
    [[nodiscard]] Settings sceneWithPreferences(const QString& name) const;

    Settings settings_;
};

} // namespace warpfield
