#include "ui/lab/code_tab.h"

#include "engine/core/devices.h"
#include "engine/teaching/lab/kernel_facts.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace warpfield {
namespace {

/// The kernels have no comments or strings that span lines, so each line can be coloured alone.
class CudaHighlighter final : public QSyntaxHighlighter {
public:
    explicit CudaHighlighter(QPlainTextEdit& editor)
        : QSyntaxHighlighter(editor.document()), editor_(editor) {}

private:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression token(
            R"re((//.*)|("[^"]*"|^#\w+|\b\d[\d.']*\w*))re"
            R"re(|(\b(?:__\w+|threadIdx|blockIdx|blockDim|gridDim|atomic[A-Z]\w+|cuda[A-Z]\w+|WARPFIELD_\w+)|<<<|>>>))re"
            R"re(|\b(auto|bool|break|class|const|constexpr|continue|do|double|else|float|for|if|int|namespace|private)re"
            R"re(|public|return|static|struct|template|typename|unsigned|using|void|volatile|while)\b)re");
        const std::array colours{editor_.palette().color(QPalette::Shadow), curveColour(2), curveColour(1),
                                 editor_.palette().color(QPalette::Link)};
        for (const QRegularExpressionMatch& match : token.globalMatch(text))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colours[match.lastCapturedIndex() - 1]);
    }

    QPlainTextEdit& editor_;
};

/// Keeps its fixed font and its colours in step with the window's.
class KernelListing final : public QPlainTextEdit {
public:
    KernelListing() {
        setObjectName("source");
        setAccessibleName("Source of the kernel");
        setReadOnly(true);
        setLineWrapMode(QPlainTextEdit::NoWrap);
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        setFrameShape(QFrame::NoFrame);
        restyle();
    }

private:
    void restyle() {
        QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        fixed.setFamilies({fixed.family(), "DejaVu Sans Mono"}); // Not every system names a fixed font.
        fixed.setPixelSize(qRound(1.05 * fontInfo().pixelSize()));
        document()->setDefaultFont(fixed);
        highlighter_->rehighlight();
    }

    void changeEvent(QEvent* event) override {
        QPlainTextEdit::changeEvent(event);
        if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
            restyle();
    }

    CudaHighlighter* highlighter_ = new CudaHighlighter(*this);
};

} // namespace

CodeTab::CodeTab(const FrameSource& frames)
    : FollowingTab(frames), heading_(makeParagraph({}, "")), files_(makeComboBox("File")),
      editor_(new KernelListing) {
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(asAside(heading_));
    layout->addWidget(files_);
    layout->addWidget(editor_, 1);
    connect(files_, &QComboBox::currentTextChanged, this, &CodeTab::showFile);
}

void CodeTab::pin(const QString& path, const QString& function) {
    if (!std::exchange(pinned_, !path.isEmpty()) && !pinned_)
        return;
    kernel_ = function;
    heading_->setText("The source, as it was compiled.");
    files_->clear();
    files_->show();
    if (pinned_)
        files_->addItems(kernelFiles({.source = path.toStdString()}));
}

void CodeTab::showFrame(const Frame& frame) {
    const LaunchShape& launch = frame.launch;
    if (pinned_)
        return;
    if (launch.kernel.c_str() == kernel_ && launch.source.c_str() == files_->itemText(0))
        return;
    kernel_ = launch.kernel.c_str();
    heading_->setText(launch.source.empty()
                          ? "This tab shows the built-in kernels. Your own is in the editor."
                          : QString("The %1 is running %2.").arg(processorName(frame.processor), kernel_));
    files_->clear();
    files_->setVisible(!launch.source.empty());
    files_->addItems(kernelFiles(launch));
}

void CodeTab::showFile(const QString& path) {
    editor_->setPlainText(kernelSource(path));
    const QTextCursor found =
        editor_->document()->find(QRegularExpression("\\b(void|double|Real)\\b.*\\b" + kernel_ + "\\("));
    if (found.isNull() || kernel_.isEmpty())
        return editor_->setExtraSelections({});
    QTextEdit::ExtraSelection mark{QTextCursor(found.block()), {}};
    mark.format.setBackground(QColor(47, 111, 208, 60));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    editor_->setExtraSelections({mark});
    QTextBlock first = found.block();
    while (!first.previous().text().isEmpty())
        first = first.previous();
    editor_->moveCursor(QTextCursor::End); // Coming from below, the view stops with the cursor at its top.
    editor_->setTextCursor(QTextCursor(first));
}

} // namespace warpfield
