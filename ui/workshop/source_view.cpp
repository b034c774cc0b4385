#include "ui/workshop/source_view.h"

#include "ui/theme.h"

#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexercpp.h>

#include <QApplication>
#include <QKeyEvent>
#include <QMimeData>

namespace warpfield {
namespace {

constexpr auto cppWords =
    "alignas auto bool break case char class const constexpr continue decltype default do double else enum "
    "extern false float for if inline int long namespace nullptr operator return short signed size_t sizeof "
    "static static_assert static_cast reinterpret_cast struct switch template true typedef typename union "
    "unsigned using void volatile while float2 float3 float4 double2 int2 int3 int4 uint2 uint3 uint4 dim3 "
    "int32_t int64_t uint8_t uint32_t uint64_t";
constexpr auto cudaWords =
    "__global__ __device__ __host__ __shared__ __constant__ __restrict__ __forceinline__ __launch_bounds__ "
    "threadIdx blockIdx blockDim gridDim warpSize __syncthreads __syncthreads_count __syncthreads_and "
    "__syncthreads_or __syncwarp __threadfence __shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync "
    "__ballot_sync __any_sync __all_sync __activemask __ldg atomicAdd atomicSub atomicMin atomicMax "
    "atomicExch atomicCAS atomicInc atomicDec atomicAnd atomicOr atomicXor";
constexpr auto ptxWords =
    "add sub mul mad fma div rem min max abs neg sqrt rcp and or xor not shl shr mov cvt "
    "cvta setp selp bra call ret";
constexpr auto ptxMemoryWords = "ld st atom red bar barrier shfl vote global shared local";

/// PTX has the comments, strings and numbers of C, so one lexer serves both.
class KernelLexer final : public QsciLexerCPP {
public:
    KernelLexer(QObject* parent, SourceView::Language language)
        : QsciLexerCPP(parent), cuda_(language == SourceView::Language::Cuda) {}

    [[nodiscard]] const char* keywords(int set) const override {
        if (set == 1)
            return cuda_ ? cppWords : ptxWords;
        if (set == 2)
            return cuda_ ? cudaWords : ptxMemoryWords;
        return nullptr;
    }

private:
    bool cuda_;
};

} // namespace

SourceView::SourceView(const QString& name, Language language) {
    setObjectName(name);
    setUtf8(true);
    setFrameShape(QFrame::NoFrame);
    setLexer(new KernelLexer(this, language));
    SendScintilla(SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setTabWidth(4);
    setExtraDescent(1);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, 0);
    setMarginMarkerMask(1, 0xff); // Scintilla draws a translucent tint only if a margin has its marker.
    SendScintilla(SCI_SETMARGINLEFT, 0UL, 6L);
    markerDefine(Background, spotlightMarker);
    chooseKeys();
    restyle();

    connect(this, &QsciScintilla::linesChanged, this, &SourceView::fitNumbers);
    connect(this, &QsciScintillaBase::SCN_ZOOM, this, &SourceView::restyle);
    connect(this, &QsciScintilla::cursorPositionChanged, this, [this](int index) {
        if (std::exchange(chosenLine_, index + 1) != index + 1 && (hasFocus() || !isReadOnly()))
            emit lineChosen(index + 1);
    });
}

/// Scintilla has keys that cut or swap whole lines, which surprise a newcomer and hide the window's own.
void SourceView::chooseKeys() {
    using Command = QsciCommand;
    for (const auto command :
         {Command::LineCut, Command::LineDelete, Command::LineCopy, Command::LineTranspose,
          Command::SelectionDuplicate, Command::SelectionLowerCase, Command::SelectionUpperCase,
          Command::EditToggleOvertype, Command::Cancel})
        standardCommands()->find(command)->setKey(0);
    const auto bind = [this](Command::Command command, QKeyCombination first, QKeyCombination second) {
        standardCommands()->find(command)->setKey(first.toCombined());
        standardCommands()->find(command)->setAlternateKey(second.toCombined());
    };
    bind(Command::Redo, Qt::CTRL | Qt::Key_Y, Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    bind(Command::ZoomIn, Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal);
}

int SourceView::caretLine() const {
    int line = 0;
    int column = 0;
    getCursorPosition(&line, &column);
    return line + 1;
}

void SourceView::reveal(int line) {
    const auto rows = static_cast<int>(SendScintilla(SCI_LINESONSCREEN));
    const auto row = static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, line - 1));
    if (row < firstVisibleLine() || row >= firstVisibleLine() + rows)
        setFirstVisibleLine(std::max(row - rows / 3, 0));
}

void SourceView::spotlight(const QList<int>& lines) {
    markerDeleteAll(spotlightMarker);
    for (const int line : lines)
        if (line > 0)
            markerAdd(line - 1, spotlightMarker);
}

QList<int> SourceView::linesWith(int marker) const {
    QList<int> found;
    for (int index = markerFindNext(0, 1U << marker); index >= 0;
         index = markerFindNext(index + 1, 1U << marker))
        found << index + 1;
    return found;
}

QColor SourceView::veil(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

void SourceView::restyle() {
    const QPalette colours = QApplication::palette();
    const QColor paper = colours.color(QPalette::Base);
    const QColor quiet = colours.color(QPalette::Shadow);
    const QFont fixed = fixedFont(*this);
    QsciLexer& words = *lexer();
    words.setDefaultPaper(paper);
    words.setPaper(paper);
    words.setFont(fixed);
    words.setColor(colours.color(QPalette::Text));
    words.setEolFill(false);
    using Cpp = QsciLexerCPP;
    for (const int style : {Cpp::Comment, Cpp::CommentLine, Cpp::CommentDoc, Cpp::CommentLineDoc})
        words.setColor(quiet, style);
    for (const int style : {Cpp::Number, Cpp::DoubleQuotedString, Cpp::SingleQuotedString, Cpp::PreProcessor})
        words.setColor(blend(curveColour(2), colours.color(QPalette::Text), 0.3), style);
    words.setColor(colours.color(QPalette::Link), Cpp::Keyword);
    words.setColor(cautionColour(colours), Cpp::KeywordSet2);
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, paper);

    setMarginsFont(fixed);
    setMarginsBackgroundColor(colours.color(QPalette::AlternateBase));
    setMarginsForegroundColor(blend(quiet, paper, 0.2));
    setCaretForegroundColor(colours.color(QPalette::Text));
    setCaretLineBackgroundColor(veil(quiet, 0.1));
    setSelectionBackgroundColor(blend(paper, colours.color(QPalette::Highlight), 0.45));
    resetSelectionForegroundColor();
    setMatchedBraceBackgroundColor(blend(paper, quiet, 0.35));
    setMatchedBraceForegroundColor(colours.color(QPalette::Text));
    setUnmatchedBraceBackgroundColor(paper);
    setUnmatchedBraceForegroundColor(colours.color(QPalette::BrightText));
    setMarkerBackgroundColor(veil(colours.color(QPalette::Highlight), 0.22), spotlightMarker);
    fitNumbers();
    emit restyled();
}

void SourceView::fitNumbers() {
    setMarginWidth(0, QString(QString::number(std::max(lines(), 10)).size() + 1, '0'));
}

bool SourceView::event(QEvent* event) {
    const bool handled = QsciScintilla::event(event);
    if ((event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) && lexer() != nullptr)
        restyle();
    return handled;
}

void SourceView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)    // Tab indents, so the keyboard needs another way out.
        QWidget::focusNextPrevChild(true); // NOLINT(bugprone-parent-virtual-call): Scintilla keeps the focus
    else if (event->keyCombination() == (Qt::CTRL | Qt::Key_0))
        zoomTo(0);
    else if (event->modifiers().testFlag(Qt::ControlModifier) && event->key() == Qt::Key_Plus)
        zoomIn();
    else
        QsciScintilla::keyPressEvent(event);
}

/// A file that is dropped is for the window to open.
void SourceView::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls())
        event->ignore();
    else
        QsciScintilla::dragEnterEvent(event);
}

} // namespace warpfield
