#include "ui/lessons/lesson_player.h"

#include "engine/run/engine.h"
#include "engine/teaching/lessons/figures.h"
#include "engine/teaching/lessons/prose.h"
#include "ui/frame_source.h"
#include "ui/lessons/lesson_bar.h"
#include "ui/lessons/lesson_panels.h"
#include "ui/lessons/lesson_pointer.h"
#include "ui/lessons/stage/stage.h"
#include "ui/settings_model.h"
#include "ui/status_bar.h"
#include "ui/task_dialog.h"
#include "ui/widgets.h"

#include <QApplication>
#include <QDockWidget>

namespace warpfield {
namespace {

bool sameRun(const Settings& one, const Settings& other) {
    return effectOfChange(one, other) <= Effect::View;
}

} // namespace

LessonPlayer::LessonPlayer(SettingsModel& model, Engine& engine, const FrameSource& frames, StatusBar& status,
                           Stage& stage, LessonPanels& panels, LessonPointer& pointer, QWidget* parent)
    : QObject(parent), model_(model), engine_(engine), status_(status), stage_(stage), panels_(panels),
      pointer_(pointer), dock_(new QDockWidget("Lesson", parent)), bar_(new LessonBar) {
    dock_->setObjectName("lesson");
    makePlain(*dock_);
    dock_->setWidget(bar_);
    setPresenting(false);

    connect(bar_, &LessonBar::nextRequested, this, &LessonPlayer::next);
    connect(bar_, &LessonBar::backRequested, this, &LessonPlayer::back);
    connect(bar_, &LessonBar::againRequested, this, &LessonPlayer::again);
    connect(bar_, &LessonBar::endRequested, this, &LessonPlayer::end);
    connect(bar_, &LessonBar::exploreRequested, this, &LessonPlayer::explore);
    connect(bar_, &LessonBar::guessed, this, &LessonPlayer::guess);
    connect(&frames, &FrameSource::frameTaken, this, &LessonPlayer::watch);
    connect(&model, &SettingsModel::kindChanged, this, &LessonPlayer::point, Qt::QueuedConnection);
    // Shortcuts of the bar's own are at rest while it is hidden.
    bar_->addAction({}, Qt::Key_PageDown, this, &LessonPlayer::next);
    bar_->addAction({}, Qt::Key_PageUp, this, &LessonPlayer::back);
    bar_->addAction({}, Qt::Key_Home, this, &LessonPlayer::again);
}

void LessonPlayer::start(const Lesson& lesson) {
    if (lesson.steps.empty()) {
        end();
        return emit tasksRequested(lesson);
    }
    // The device that the last lesson's step chose is no wish of the user's.
    const Settings machine = playthrough_ ? playthrough_->machine() : model_.settings();
    playthrough_.emplace(lesson, machine);
    guesses_.clear();
    model_.openScene(playthrough_->settingsOf(0), {}); // This puts any unsaved work aside.
    panels_.forgetSpeeds();
    dock_->show();
    emit activeChanged();
    enter(0);
}

void LessonPlayer::end() {
    if (!active())
        return;
    emit left();
    playthrough_.reset();
    phase_ = Phase::Done;
    emit askingChanged(false);
    dock_->hide();
    stage_.clear();
    panels_.restore();
    engine_.refresh(); // For a frame that fills the panels.
    point();
    emit activeChanged();
}

void LessonPlayer::next() {
    if (phase_ == Phase::Asking)
        guess(-1);
    else if (index_ + 1 < std::ssize(playthrough_->lesson().steps))
        enter(index_ + 1);
    else if (const Lesson lesson = playthrough_->lesson(); !lesson.tasks.empty()) {
        end();
        emit tasksRequested(lesson);
    }
}

void LessonPlayer::back() {
    enter(std::max(index_ - 1, 0));
}

void LessonPlayer::again() {
    enter(index_);
}

void LessonPlayer::enter(int index) {
    emit left();
    const bool backwards = index < std::exchange(index_, index);
    Settings settings = playthrough_->settingsOf(index);
    const auto sizeOf = [](const Settings& some) {
        return offers(some, "size") ? valueText(some, "size") : QString();
    };
    if (backwards || sizeOf(settings) != sizeOf(model_.settings())) // The run on show joins them after this.
        panels_.forgetEarlierRuns();
    settings.theme = model_.settings().theme;
    model_.replace(settings);
    panels_.zoomTo(std::nullopt);
    framed_ = exploring_ = false;
    conclusion_.reset();
    variation_.reset();
    status_.say({});
    phase_ = step().question.text.isEmpty() || guesses_.contains(index) ? Phase::Running : Phase::Asking;
    emit askingChanged(phase_ == Phase::Asking);
    arrangePanels();
    point();

    engine_.setRunning(false); // Or the run could start before the request that resets it.
    engine_.reset();
    entered_ = engine_.setRunning(phase_ == Phase::Running);
    bar_->showStep(playthrough_->lesson(), index);
    if (phase_ == Phase::Asking)
        bar_->showQuestion(step());
    else
        bar_->showNote("Running…");
}

void LessonPlayer::guess(int choice) {
    guesses_[index_] = choice;
    if (choice >= 0)
        emit predicted(playthrough_->lesson().title, plainProse(withoutFigures(step().question.text)),
                       step().choices[choice]);
    enter(index_);
}

void LessonPlayer::explore() {
    exploring_ = true;
    arrangePanels();
    point();
}

void LessonPlayer::arrangePanels() {
    const bool recorded = playthrough_->usesRecording(index_);
    std::vector<Panel> shown = phase_ == Phase::Asking ? step().stage.firstPanels : step().stage.panels;
    if (shown.empty() && recorded && step().lab.isEmpty()) // The window's own speeds would be the CPU's.
        shown = {Panel::Bars, Panel::Field};
    if (exploring_)
        shown.clear();
    if (!shown.empty())
        panels_.closeLab();
    stage_.set(shown, playthrough_->lesson(), step());
    if (shown.empty() && !exploring_)
        panels_.arrange(step(), recorded, presenting_);
    else
        panels_.restore();
    bar_->offerToExplore(stage_.isSet());
    try {
        conclusion_ ? stage_.showConclusion(*conclusion_)
                    : stage_.showEvidence(playthrough_->evidence(index_, false));
    } catch (const InputError& error) {
        status_.warn(error.what());
    }
    engine_.refresh(); // For a frame that fills the panels.
}

void LessonPlayer::point() {
    const QString name = active() ? step().point : QString();
    QWidget* control = nullptr;
    if ((presenting_ || stage_.isSet()) && !name.isEmpty() && !lessonPanels.contains(name)) {
        const Parameter& row = parameter(step().settings, name);
        if (row.value.editor != Editor::None && model_.settings().type == step().settings.type)
            control = model_.makeEditor(row, ParameterEditor::Form::Bar);
    }
    bar_->showControl(control);
    control != nullptr ? pointer_.pointAt(*control) : pointer_.pointAt(stage_.isSet() ? QString() : name);
}

void LessonPlayer::setPresenting(bool presenting) {
    presenting_ = presenting;
    bar_->setTypeSize(qRound(1.3 * QFontInfo(QApplication::font()).pixelSize()), presenting ? 7.3 : 6.2);
    if (active())
        arrangePanels();
    point();
}

void LessonPlayer::watch(const Frame& frame) {
    if (!active() || frame.answers < entered_)
        return;
    // Only now does the view know this step's domain. On the stage, a close-up would hint at the answer.
    if (!std::exchange(framed_, true) && step().closeUp && (phase_ != Phase::Asking || !stage_.isSet()))
        panels_.zoomTo(step().closeUp);
    if (phase_ != Phase::Asking)
        stage_.showFrame(frame);
    if (!sameRun(frame.settings, playthrough_->settingsOf(index_)))
        watchVariation(frame);
    else if (phase_ == Phase::Asking && frame.running)
        guess(-1);
    else if (phase_ == Phase::Running && frame.finished)
        conclude();
}

void LessonPlayer::watchVariation(const Frame& frame) {
    if (phase_ == Phase::Running) {
        phase_ = Phase::Done;
        bar_->showNote("The settings are no longer this step's. Try what you like: Again brings them back.");
    }
    if (phase_ == Phase::Asking || !stage_.showsBars() || !frame.finished ||
        !sameRun(frame.settings, model_.settings()) || (variation_ && sameRun(*variation_, frame.settings)))
        return;
    variation_ = frame.settings;
    examine(frame.settings,
            [this, copy = *playthrough_, index = index_](const Session& session, const Progress& progress) {
                return [this, bar = copy.barOfVariation(index, session, progress)] {
                    stage_.addVariation(bar);
                    if (conclusion_)
                        bar_->showConclusion(step(), *conclusion_, -1);
                };
            });
}

void LessonPlayer::conclude() {
    phase_ = Phase::Done;
    examine(playthrough_->settingsOf(index_), [this, copy = *playthrough_, index = index_](
                                                  const Session& session, const Progress& progress) mutable {
        const Conclusion conclusion = copy.conclude(index, session, progress);
        return [this, copy, conclusion] {
            playthrough_ = copy;
            conclusion_ = conclusion;
            stage_.showConclusion(conclusion);
            bar_->showConclusion(step(), conclusion, guesses_.contains(index_) ? guesses_[index_] : -1);
        };
    });
}

void LessonPlayer::examine(const Settings& settings,
                           const std::function<Sequel(const Session&, const Progress&)>& work) {
    const auto current = [this, visit = entered_] { return active() && entered_ == visit; };
    auto* task = new TaskDialog("Checking the step…", dock_->window());
    task->setAttribute(Qt::WA_ShowWithoutActivating); // The clicker must go on working.
    connect(task, &TaskDialog::failed, this, [this, current](const QString& message) {
        if (current())
            bar_->showNote(message, true);
    });
    connect(this, &LessonPlayer::left, task, &TaskDialog::cancelTask);
    task->runOn(
        engine_,
        [settings, work, current](const Session& session, const Progress& progress) -> TaskDialog::Finish {
            if (!session.simulation().finished() || !sameRun(session.settings(), settings))
                throw RunError("The run changed before its figures were taken. Again brings the step back.");
            return [current, sequel = work(session, progress)] {
                if (current())
                    sequel();
                return QString();
            };
        });
}

} // namespace warpfield
