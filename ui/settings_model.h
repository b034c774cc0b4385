// The settings that the user wants. Every control reads them here, and changes them here.
#pragma once

#include "ui/parameter_editor.h"

#include <QUndoStack>

namespace warpfield {

class SettingsModel final : public QObject {
    Q_OBJECT

public:
    explicit SettingsModel(Settings settings) : settings_(std::move(settings)) {}

    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// The changes since the scene was opened.
    [[nodiscard]] QUndoStack& history() { return history_; }

    /// One step of the history. Bad text changes nothing, and is reported through rejected().
    void edit(const QString& key, const QString& text);
    /// The same, but edits of one key make one step until endStep().
    void adjust(const QString& key, const QString& text);
    /// One step of the history, unless these are the settings of another scene.
    void replace(const Settings& settings);
    /// Joins the step before it if that has the same name, and has not been ended: a drag is one step.
    void change(const QString& name, const Settings& settings);
    void endStep() { ++step_; }
    /// Changes the settings and all their history alike, so that no undo takes it back.
    void amend(const std::function<void(Settings&)>& edit);
    /// Has the controls hand over what is still being typed.
    void settle() { emit settling(); }
    /// Goes back to the settings that the engine has kept, and forgets the step that it refused.
    void revert(const Settings& kept);

    /// A built-in name or a file. Keeps what belongs to this user and this machine rather than to a scene.
    void openScene(const QString& nameOrPath);
    /// `path` is the file that holds it, if any.
    void openScene(Settings scene, const QString& path);
    /// From a scene without a mesh, it moves to a ray scene first.
    void openMesh(const QString& path);
    /// From another kind of scene, it moves to a plate first.
    void openFixedCells(const QString& path);
    /// From another kind of scene, it moves to the workshop first.
    void openCode(const QString& path);

    /// A control that stays in step with the model.
    ParameterEditor* makeEditor(const Parameter& parameter, ParameterEditor::Form form,
                                RowControl* control = nullptr);

signals:
    /// Also sent after a rejected edit, so that the control goes back.
    void changed(const warpfield::Settings& settings);
    /// Sent before changed(): the controls are others now.
    void kindChanged();
    /// Sent before changed(): another scene takes the place of `left`.
    void opened(const warpfield::Settings& left, const QString& path);
    void settling();
    /// Sent before changed(): the engine has refused something, and `kept` is about to come back.
    void reverting(const warpfield::Settings& kept, bool toEarlierScene);
    /// The scene that was last opened cannot be run, and the one before it is back.
    void openingRefused();
    /// The user has drawn, typed a formula or loaded cells: work that would be a pity to lose.
    void authored();
    void rejected(const QString& message);
    /// The setting of this key needs a file to be chosen.
    void fileRequested(const QString& key);

private:
    class Step;

    Step* stepAt(int index);
    void begin(const Settings& scene, const QString& path);
    void show(const Settings& settings);

    Settings settings_;
    QUndoStack history_;
    int step_ = 0;
    bool amended_ = false; ///< Since the scene was opened.
};

} // namespace warpfield
