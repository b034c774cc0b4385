// The editor, tied to the scene: it hands its text on when the typing pauses, and marks what comes back.
#pragma once

#include "ui/workshop/kernel_scene.h"

#include <QTimer>
#include <QWidget>

namespace warpfield {

class CodeEditor;
class CodeKeeper;

class CodePane final : public QWidget {
    Q_OBJECT

public:
    CodePane(SettingsModel& model, CodeKeeper& keeper);

    [[nodiscard]] CodeEditor& editor() const { return *editor_; }
    /// The text as it stands, of which the model may not have heard yet.
    [[nodiscard]] const QString& code() const { return code_; }
    /// The engine did not take the code, and it is not on its way there either.
    [[nodiscard]] bool isHeldBack() const { return held_; }
    /// Hands the text on now, if it is new.
    void submit();
    /// It must be about code().
    void showVerdict(const KernelVerdict& verdict);

signals:
    void edited();

private:
    QWidget* makeConflictBar();
    void follow(const Settings& settings);

    SettingsModel& model_;
    CodeKeeper& keeper_;
    CodeEditor* editor_;
    QString code_;
    QString agreed_; ///< The model's code when it was last heard of. Only a change of that touches the text.
    bool opening_ = true;
    bool held_ = false;
    QTimer pause_;
};

} // namespace warpfield
