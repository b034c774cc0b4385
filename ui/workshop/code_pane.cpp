#include "ui/workshop/code_pane.h"

#include "ui/layout/notice_bar.h"
#include "ui/workshop/code_editor.h"
#include "ui/workshop/code_keeper.h"
#include "ui/workshop/find_bar.h"

#include <QBoxLayout>
#include <QFileInfo>

namespace warpfield {

CodePane::CodePane(SettingsModel& model, CodeKeeper& keeper)
    : model_(model), keeper_(keeper), editor_(new CodeEditor) {
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(makeConflictBar());
    rows->addWidget(editor_, 1);
    rows->addWidget(new FindBar(*editor_));

    pause_.setSingleShot(true);
    pause_.setInterval(250);
    connect(&pause_, &QTimer::timeout, this, &CodePane::submit);
    connect(editor_, &QsciScintilla::textChanged, this, [this] {
        code_ = asCode(editor_->text());
        held_ = false;
        pause_.start();
        emit edited();
    });
    connect(&model, &SettingsModel::settling, this, &CodePane::submit);
    connect(&model, &SettingsModel::opened, this, [this] { opening_ = true; });
    connect(&model, &SettingsModel::changed, this, &CodePane::follow);
    // What the engine has kept may be older than the text, which must stay all the same.
    connect(&model, &SettingsModel::reverting, this, [this](const Settings& kept, bool toEarlierScene) {
        opening_ = toEarlierScene;
        if (const KernelSettings* kernel = kernelOf(kept); kernel != nullptr && !opening_) {
            agreed_ = asCode(kernel->code.text);
            held_ = agreed_ != code_ && !pause_.isActive();
        }
    });
    follow(model.settings());
}

QWidget* CodePane::makeConflictBar() {
    auto* bar = new NoticeBar("conflict", {}, this);
    bar->addButton("Load that", "Take the file's text. Ctrl+Z brings yours back",
                   [this] { keeper_.loadTheirs(); });
    bar->addButton("Keep mine", "Go on with your text. Saving it will overwrite the file",
                   [this] { keeper_.keepMine(); });
    const auto show = [this, bar] {
        bar->setText(QString("Another program has changed %1, and you have unsaved edits here.")
                         .arg(QFileInfo(keeper_.path()).fileName()));
        bar->setVisible(keeper_.inConflict());
    };
    show();
    connect(&keeper_, &CodeKeeper::stateChanged, bar, show);
    return bar;
}

void CodePane::follow(const Settings& settings) {
    const KernelSettings* kernel = kernelOf(settings);
    if (kernel == nullptr)
        return;
    const QString code = asCode(kernel->code.text);
    const bool isNew = std::exchange(agreed_, code) != code;
    if (std::exchange(opening_, false))
        editor_->begin(code);
    else if (isNew)
        editor_->replaceWith(code);
    else
        return;
    code_ = code;
    held_ = false;
}

void CodePane::submit() {
    pause_.stop();
    held_ = false;
    if (opening_ || code_ == agreed_ || kernelOf(model_.settings()) == nullptr)
        return;
    agreed_ = code_;
    keeper_.take(code_);
}

void CodePane::showVerdict(const KernelVerdict& verdict) {
    std::vector<LineMark> marks;
    const auto add = [&](int line, const QString& text, bool onlyWarns) {
        if (std::ranges::none_of(marks,
                                 [&](const LineMark& mark) { return mark.line == line && !mark.onlyWarns; }))
            marks.push_back({line, text, onlyWarns});
    };
    for (const Diagnostic& diagnostic : verdict.diagnostics)
        add(diagnostic.line, diagnostic.text, diagnostic.severity == Diagnostic::Severity::Warning);
    for (const SizeCheck& check : verdict.sizes)
        for (const simt::Fault& fault : check.findings.faults)
            for (const int line : {fault.line, fault.otherLine})
                add(line, QString::fromStdString(fault.text), false);
    editor_->showFindings(marks, verdict.sizes.empty() ? LineNotes() : notesOn(verdict.inspectedCheck()));
}

} // namespace warpfield
