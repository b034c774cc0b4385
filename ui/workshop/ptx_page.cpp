#include "ui/workshop/ptx_page.h"

#include "engine/core/text.h"
#include "kernels/simt/simulator.h"
#include "ui/widgets.h"
#include "ui/workshop/source_view.h"

#include <QVBoxLayout>

namespace warpfield {

PtxPage::PtxPage() : summary_(makeParagraph({})), view_(new SourceView("ptx", SourceView::Language::Ptx)) {
    view_->setAccessibleName("PTX");
    view_->setReadOnly(true);
    view_->setMarginLineNumbers(0, false);
    view_->setMarginType(0, QsciScintilla::TextMarginRightJustified);
    auto* rows = new QVBoxLayout(this);
    rows->addWidget(summary_);
    rows->addWidget(view_, 1);
    connect(view_, &SourceView::lineChosen, this,
            [this](int line) { light(line <= std::ssize(sourceLines_) ? sourceLines_[line - 1] : 0); });
}

void PtxPage::showVerdict(const SharedVerdict& verdict) {
    if (std::exchange(ptx_, verdict->ptx) == verdict->ptx) {
        light(line_);
        return;
    }
    // The margin says what the .loc lines say, and they would double the length.
    const std::vector<int> sources = simt::sourceLinesOf(ptx_.toStdString());
    QStringList kept;
    sourceLines_.clear();
    for (std::size_t index = 0; const QString& line : ptx_.split('\n')) {
        const int source = index < sources.size() ? sources[index] : 0;
        ++index;
        if (const QString bare = line.trimmed();
            bare.isEmpty() || bare.startsWith(".loc\t") || bare.startsWith(".loc ") || bare.startsWith("//"))
            continue;
        kept << line;
        sourceLines_.push_back(source);
    }
    view_->setText(kept.join('\n'));
    view_->clearMarginText();
    for (int index = 0; index < std::ssize(sourceLines_); ++index)
        if (sourceLines_[index] > 0)
            view_->setMarginText(index, QString::number(sourceLines_[index]),
                                 QsciScintilla::STYLE_LINENUMBER);
    const auto firstInstruction = std::ranges::find_if(sourceLines_, [](int line) { return line > 0; });
    const int lit = light(line_);
    view_->setFirstVisibleLine(std::max<int>(lit > 0 ? lit - 2 : firstInstruction - sourceLines_.begin(), 0));
}

void PtxPage::followLine(int line) {
    if (const int first = light(line); first > 0)
        view_->setFirstVisibleLine(std::max(first - 2, 0));
}

int PtxPage::light(int sourceLine) {
    line_ = sourceLine;
    QList<int> lines;
    for (int index = 0; index < std::ssize(sourceLines_); ++index)
        if (sourceLine > 0 && sourceLines_[index] == sourceLine)
            lines << index + 1;
    view_->spotlight(lines);
    summary_->setText(
        lines.empty()
            ? "PTX is the GPU's assembly language. Click on a line here or in your code."
            : QString("Line %1 became %2.").arg(sourceLine).arg(counted(lines.size(), "instruction")));
    emit pointedAt(lines.empty() ? QList<int>() : QList{sourceLine});
    return lines.value(0);
}

} // namespace warpfield
