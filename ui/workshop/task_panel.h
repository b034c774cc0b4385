// Above the editor: what the code is, and for an exercise its task, its hints and the way to its solution.
#pragma once

#include "ui/workshop/exercise_progress.h"
#include "ui/workshop/kernel_scene.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QToolButton;

namespace warpfield {

class CodeKeeper;
class TextPage;

class TaskPanel final : public QWidget {
    Q_OBJECT

public:
    TaskPanel(SettingsModel& model, const CodeKeeper& keeper);

    /// Gives the exercise its tick if these settings have earned it. Otherwise it returns why not, if there
    /// is anything to say.
    QString notePass(const Settings& settings);
    /// Empty after the last, and for a scene that is none of them.
    [[nodiscard]] const QString& nextExercise() const { return next_; }
    /// The task gives way to the editor, and scrolls.
    void setRoom(int pixels);

signals:
    void restartRequested(const QString& starter);
    void solutionRequested();

private:
    void begin();
    void showTitle();
    void showTask();
    void fitTask();
    void record(const std::function<void(ExerciseProgress&)>& edit);

    SettingsModel& model_;
    const CodeKeeper& keeper_;
    QLabel* title_;
    QLabel* file_;
    QToolButton* fold_;
    QPushButton* hint_;
    QPushButton* solution_;
    QPushButton* restart_;
    TextPage* task_;

    Settings given_;  ///< The exercise as it was set.
    int number_ = -1; ///< Among the built-in ones.
    QString next_;
    ExerciseProgress progress_;
    int room_ = 0;
};

} // namespace warpfield
