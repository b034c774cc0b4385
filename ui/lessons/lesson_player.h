// Takes the window through a lesson, a step at a time.
#pragma once

#include "engine/teaching/lessons/playthrough.h"

#include <QObject>

#include <map>
#include <optional>

class QDockWidget;
class QWidget;

namespace warpfield {

class Engine;
class FrameSource;
class LessonBar;
class LessonPanels;
class LessonPointer;
class SettingsModel;
class Stage;
class StatusBar;

class LessonPlayer final : public QObject {
    Q_OBJECT

public:
    LessonPlayer(SettingsModel& model, Engine& engine, const FrameSource& frames, StatusBar& status,
                 Stage& stage, LessonPanels& panels, LessonPointer& pointer, QWidget* parent);

    /// Holds the lesson bar, and is hidden between lessons.
    [[nodiscard]] QDockWidget* dock() const { return dock_; }

    void start(const Lesson& lesson);
    /// Does nothing between lessons.
    void end();
    /// Runs a step that waits for a prediction; otherwise goes to the next step, or after the last to the
    /// tasks.
    void next();
    void back();
    /// Restores the step, and runs it again.
    void again();
    /// While presenting, the bar has large type and holds the control that the step points at.
    void setPresenting(bool presenting);

    [[nodiscard]] bool active() const { return playthrough_.has_value(); }

signals:
    /// A lesson has begun or ended.
    void activeChanged();
    /// The visit to a step is over.
    void left();
    /// Whether the step now waits for a prediction.
    void askingChanged(bool asking);
    void predicted(const QString& lesson, const QString& question, const QString& choice);
    /// The lesson has ended, and the student goes on to its tasks.
    void tasksRequested(const warpfield::Lesson& lesson);

private:
    enum class Phase { Asking, Running, Done };
    /// What is left to do on the window's thread.
    using Sequel = std::function<void()>;

    [[nodiscard]] const LessonStep& step() const { return playthrough_->lesson().steps[index_]; }
    void enter(int index);
    void guess(int choice);
    void explore();
    void arrangePanels();
    void point();
    void watch(const Frame& frame);
    void watchVariation(const Frame& frame);
    void conclude();
    /// Does `work` with the finished run of `settings`. Its sequel is dropped if the visit has ended by then.
    void examine(const Settings& settings,
                 const std::function<Sequel(const Session&, const Progress&)>& work);

    SettingsModel& model_;
    Engine& engine_;
    StatusBar& status_;
    Stage& stage_;
    LessonPanels& panels_;
    LessonPointer& pointer_;
    QDockWidget* dock_;
    LessonBar* bar_;
    bool presenting_ = false;

    std::optional<Playthrough> playthrough_;
    std::map<int, int> guesses_; ///< For each question that has been answered the choice, or -1.
    int index_ = 0;
    Phase phase_ = Phase::Done;
    bool framed_ = false;    ///< The view has gone to the step's close-up.
    bool exploring_ = false; ///< The user has put the stage away, for this visit.
    std::optional<Conclusion> conclusion_;
    std::optional<Settings> variation_; ///< The user's own settings, once their bar has been asked for.
    quint64 entered_ = 0; ///< The serial number of the request that began this visit to the step.
};

} // namespace warpfield
