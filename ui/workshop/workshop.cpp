#include "ui/workshop/workshop.h"

#include "ui/frame_source.h"
#include "ui/layout/fitting.h"
#include "ui/theme.h"
#include "ui/view_bar.h"
#include "ui/workshop/code_editor.h"
#include "ui/workshop/code_pane.h"
#include "ui/workshop/kernel_inspector.h"
#include "ui/workshop/launch_bar.h"
#include "ui/workshop/subject_bar.h"
#include "ui/workshop/task_panel.h"

#include <QPushButton>
#include <QSplitter>
#include <QVBoxLayout>

namespace warpfield {

Workshop::Workshop(SettingsModel& model, const FrameSource& frames, CodeKeeper& keeper, Neighbours neighbours)
    : model_(model), frames_(frames), keeper_(keeper), neighbours_(neighbours),
      columns_(new QSplitter(Qt::Horizontal)), right_(new QSplitter(Qt::Vertical)) {
    right_->addWidget(&neighbours.picture);
    columns_->addWidget(right_);
    for (QSplitter* splitter : {columns_, right_})
        splitter->setChildrenCollapsible(false);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(columns_, 1);
    connect(&model, &SettingsModel::kindChanged, this, &Workshop::updateActivity);
}

void Workshop::build() {
    launchBar_ = new LaunchBar(model_, neighbours_.panels);
    task_ = new TaskPanel(model_, keeper_);
    code_ = new CodePane(model_, keeper_);
    strip_ = new VerdictStrip;
    subject_ = new SubjectBar(model_);
    neighbours_.viewBar.addBeside(subject_);
    inspector_ = new KernelInspector(model_, neighbours_.field);
    left_ = new QWidget;
    auto* rows = new QVBoxLayout(left_);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(task_);
    rows->addWidget(code_, 1);
    rows->addWidget(strip_);
    task_->setRoom(height() / 3);

    // They give way rather than push the window off a small screen.
    left_->setMinimumSize(180, 120);
    inspector_->setMinimumSize(1, 90);
    for (QWidget* part : std::initializer_list<QWidget*>{launchBar_, left_, inspector_})
        part->hide();
    static_cast<QBoxLayout*>(layout())->insertWidget(0, launchBar_);
    columns_->insertWidget(0, left_);
    right_->addWidget(inspector_);
    wire();
}

void Workshop::wire() {
    CodeEditor* editor = &code_->editor();
    connect(&frames_, &FrameSource::frameTaken, this, &Workshop::showFrame);
    connect(code_, &CodePane::edited, this, &Workshop::showState);
    connect(&model_, &SettingsModel::changed, this, &Workshop::showState);
    connect(&model_, &SettingsModel::opened, this, [this] {
        verdict_ = marked_ = nullptr;
        inspector_->forget();
        strip_->clear();
        subject_->clear();
        failing_ = false;
    });
    connect(strip_, &VerdictStrip::taken, this, &Workshop::follow);
    connect(editor, &SourceView::lineChosen, inspector_, &KernelInspector::followLine);
    connect(inspector_, &KernelInspector::lineRequested, editor, &CodeEditor::goTo);
    connect(inspector_, &KernelInspector::pointedAt, editor, [editor](const QList<int>& lines) {
        const bool moved = lines.value(0) > 0 && !editor->spotlitLines().contains(lines.front());
        editor->spotlight(lines);
        if (moved && !editor->hasFocus())
            editor->reveal(lines.front());
    });
    connect(&launchBar_->pictureToggle(), &QPushButton::toggled, this, &Workshop::showColumns);
    connect(task_, &TaskPanel::solutionRequested, inspector_, &KernelInspector::showSolution);
    connect(inspector_, &KernelInspector::tabRequested, this, [this] {
        if (narrow_)
            launchBar_->pictureToggle().setChecked(true);
    });
    connect(task_, &TaskPanel::restartRequested, this, [this, editor](const QString& starter) {
        editor->replaceWith(starter);
        code_->submit();
        editor->setFocus();
    });
}

void Workshop::updateActivity() {
    const bool active = kernelOf(model_.settings()) != nullptr;
    if (std::exchange(active_, active) == active)
        return;
    const bool first = code_ == nullptr;
    if (first)
        build();
    if (active)
        emit activeChanged();
    right_->setMinimumWidth(active ? 200 : 0);
    subject_->setVisible(active);
    showColumns();
    if (first) {
        keepShares(*columns_, "editor", {5300, 4700});
        keepShares(*right_, "inspector", {5000, 5000});
    }
    if (!active)
        emit activeChanged();
}

void Workshop::showColumns() {
    QPushButton& toggle = launchBar_->pictureToggle();
    const bool open = active_ && !staged_;
    const bool narrow = open && !presenting_ && width() < 760 * strokeScale(*this);
    if (std::exchange(narrow_, narrow) != narrow)
        toggle.setChecked(!narrow);
    launchBar_->setVisible(open && !presenting_);
    inspector_->setVisible(open);
    left_->setVisible(open && !(narrow && toggle.isChecked()));
    right_->setVisible(!narrow || toggle.isChecked());
    neighbours_.picture.setVisible(!open || toggle.isChecked());
}

std::optional<SidePanels::Claim> Workshop::claim() const {
    const KernelSettings* kernel = kernelOf(model_.settings());
    if (kernel == nullptr)
        return std::nullopt;
    return SidePanels::Claim{.comfortable = 1250, .usable = 850, .wantsResults = kernel->iterations > 1};
}

void Workshop::reveal(const QWidget& widget) {
    if (!presenting_)
        neighbours_.panels.reveal(widget);
}

void Workshop::setPresenting(bool presenting) {
    presenting_ = presenting;
    if (active_)
        showColumns();
}

void Workshop::setStaged(bool staged) {
    staged_ = staged;
    if (active_)
        showColumns();
}

void Workshop::focusEditor() {
    if (active_)
        code_->editor().setFocus();
}

void Workshop::resizeEvent(QResizeEvent* /*event*/) {
    if (task_ == nullptr)
        return;
    task_->setRoom(height() / 3);
    showColumns();
}

void Workshop::showFrame(const Frame& frame) {
    const auto* verdict = std::any_cast<SharedVerdict>(&frame.detail);
    if (!active_ || verdict == nullptr || *verdict == nullptr ||
        frame.settings.scene != model_.settings().scene)
        return;
    if (std::exchange(verdict_, *verdict) != *verdict) {
        subject_->showVerdict(*verdict_);
        inspector_->showVerdict(verdict_);
    }
    inspector_->showConvergence(frame.convergence);
    showState();
}

void Workshop::showState() {
    if (!active_)
        return;
    const Frame* frame = frames_.frame();
    const bool current = verdict_ != nullptr && asCode(verdict_->source) == code_->code() &&
                         effectOfChange(frame->settings, model_.settings()) < Effect::Restart;
    code_->editor().setStale(!current);
    if (!current) {
        marked_ = nullptr;
        return code_->isHeldBack() ? strip_->showUnchecked() : strip_->showChecking();
    }
    if (std::exchange(marked_, verdict_) == verdict_)
        return;
    code_->showVerdict(*verdict_);
    const QString remark = verdict_->passed ? task_->notePass(frame->settings) : QString();
    strip_->showVerdict(*verdict_, remark, !task_->nextExercise().isEmpty());
    // Queued, because the model may be in the middle of a change.
    if (std::exchange(failing_, !verdict_->passed) && verdict_->passed)
        QMetaObject::invokeMethod(this, &Workshop::showValues, Qt::QueuedConnection);
}

void Workshop::showValues() {
    inspect(model_, [](KernelSettings& kernel) {
        kernel.view = KernelView::Values;
        kernel.shownArray.clear();
        kernel.inspectedSize = 0;
    });
}

void Workshop::follow(VerdictStrip::Offer offer) {
    using Offer = VerdictStrip::Offer;
    switch (offer) {
    case Offer::Nothing: break;
    case Offer::Check: code_->submit(); break;
    case Offer::Line: code_->editor().goTo(verdict_->diagnostics.front().line); break;
    case Offer::Fault: inspector_->showFault(); break;
    case Offer::WrongValues: inspector_->showWrongValues(); break;
    case Offer::Cost: inspector_->showTab(KernelInspector::Counters); break;
    case Offer::Next:
        model_.openScene(task_->nextExercise());
        focusEditor();
        break;
    }
}

} // namespace warpfield
