#include "ui/workshop/code_editor.h"

#include "ui/theme.h"
#include "ui/workshop/indentation.h"

#include <QApplication>
#include <QHelpEvent>
#include <QToolTip>

namespace warpfield {

CodeEditor::CodeEditor()
    : SourceView("code editor", Language::Cuda),
      plainStyle_(static_cast<int>(SendScintilla(SCI_ALLOCATEEXTENDEDSTYLES, 2))) {
    setAccessibleName("The kernel's code");
    setIndentationWidth(indentColumns);
    setIndentationsUseTabs(false);
    setBackspaceUnindents(true);
    setBraceMatching(SloppyBraceMatch);
    setCaretLineVisible(true);
    setCaretWidth(2);
    setEolMode(EolUnix);
    setWrapMode(WrapWhitespace);
    setWrapIndentMode(WrapIndentDeeplyIndented);

    markerDefine(Background, errorTint);
    markerDefine(RightTriangle, warningMarker);
    markerDefine(Circle, errorMarker);
    setMarginType(counterMargin, TextMarginRightJustified);
    SendScintilla(SCI_MARGINSETSTYLEOFFSET, plainStyle_);
    for (const int margin : {1, counterMargin})
        setMarginSensitivity(margin, true);
    colourMargins();

    connect(this, &QsciScintillaBase::SCN_CHARADDED, this, &CodeEditor::indentFor);
    connect(this, &SourceView::restyled, this, &CodeEditor::colourMargins);
    connect(this, &QsciScintilla::marginClicked, this, [this](int /*margin*/, int index) {
        goTo(index + 1);
        emit lineChosen(index + 1);
    });
}

void CodeEditor::indentFor(int typed) {
    const int index = caretLine() - 1;
    const QString line = text(index).trimmed();
    if (typed != '\n' && !((typed == '{' || typed == '}') && line.size() == 1))
        return;
    setIndentation(
        index, indentationAfter(text().split('\n').mid(0, index), line.isEmpty() ? QChar() : line.front()));
    if (typed == '\n')
        SendScintilla(SCI_GOTOPOS, SendScintilla(SCI_GETLINEINDENTPOSITION, index));
}

void CodeEditor::begin(const QString& code) {
    setText(code);
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    showFindings({}, {});
    spotlight({});
}

void CodeEditor::replaceWith(const QString& code) {
    const QByteArray before = text().toUtf8();
    const QByteArray after = code.toUtf8();
    if (before == after)
        return;
    const qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
        before.rbegin();
    const QByteArray middle = after.mid(head, after.size() - head - tail);
    SendScintilla(SCI_SETTARGETRANGE, head, static_cast<long>(before.size() - tail));
    SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(middle.size()), middle.constData());
}

void CodeEditor::goTo(int line) {
    reveal(line);
    SendScintilla(SCI_GOTOPOS, SendScintilla(SCI_GETLINEINDENTPOSITION, line - 1));
    setFocus();
}

void CodeEditor::showFindings(std::vector<LineMark> marks, LineNotes byLine) {
    marks_ = std::move(marks);
    notes_ = std::move(byLine);
    for (const int marker : {errorTint, warningMarker, errorMarker})
        markerDeleteAll(marker);
    for (const LineMark& mark : marks_) {
        if (mark.line < 1)
            continue;
        const int index = std::min(mark.line, lines()) - 1; // A missing brace is reported past the end.
        markerAdd(index, mark.onlyWarns ? warningMarker : errorMarker);
        if (!mark.onlyWarns)
            markerAdd(index, errorTint);
    }

    clearMarginText();
    for (const auto& [line, notes] : notes_) {
        if (notes.empty() || line < 1 || line > lines())
            continue;
        SendScintilla(SCI_MARGINSETTEXT, line - 1, (notes.front().brief + ' ').toUtf8().constData());
        SendScintilla(SCI_MARGINSETSTYLE, line - 1, notes.front().costly ? 1L : 0L);
    }
}

void CodeEditor::setStale(bool stale) {
    if (std::exchange(stale_, stale) != stale)
        colourMargins();
}

void CodeEditor::colourMargins() {
    const QPalette colours = QApplication::palette();
    const QColor margin = colours.color(QPalette::AlternateBase);
    const auto faded = [&](const QColor& colour) { return stale_ ? blend(colour, margin, 0.55) : colour; };
    const QColor wrong = faded(colours.color(QPalette::BrightText));
    const QColor caution = faded(cautionColour(colours));
    for (const auto& [marker, colour] : {std::pair(errorMarker, wrong), std::pair(warningMarker, caution)}) {
        setMarkerBackgroundColor(colour, marker);
        setMarkerForegroundColor(colour, marker);
    }
    setMarkerBackgroundColor(veil(wrong, 0.16), errorTint);

    const int costlyStyle = plainStyle_ + 1;
    const auto size = static_cast<long>(0.82 * fixedFont(*this).pointSizeF() * int{SC_FONT_SIZE_MULTIPLIER});
    for (const int style : {plainStyle_, costlyStyle}) {
        const bool costly = style == costlyStyle;
        SendScintilla(SCI_STYLESETFONT, style, fontInfo().family().toUtf8().constData());
        SendScintilla(SCI_STYLESETSIZEFRACTIONAL, style, size);
        SendScintilla(SCI_STYLESETFORE, style, costly ? margin : faded(colours.color(QPalette::Shadow)));
        SendScintilla(SCI_STYLESETBACK, style, costly ? caution : margin);
    }
    setMarginWidth(1, textHeight(0) * 3 / 4);
    setMarginWidth(counterMargin,
                   static_cast<int>(SendScintilla(SCI_TEXTWIDTH, costlyStyle, "  9999 conflicts ")));
}

QString CodeEditor::explain(int line) const {
    QString html;
    for (const LineMark& mark : marks_)
        if (std::min(mark.line, lines()) == line)
            html += "<p><b>" + mark.text.toHtmlEscaped() + "</b></p>";
    if (const auto found = notes_.find(line); found != notes_.end())
        for (const LineNote& note : found->second)
            html +=
                QString(note.costly ? "<p><b>%1</b></p>" : "<p>%1</p>").arg(note.explanation.toHtmlEscaped());
    return html;
}

bool CodeEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return SourceView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const long position = SendScintilla(SCI_POSITIONFROMPOINT, help->x(), static_cast<long>(help->y()));
    const int line = static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, position)) + 1;
    const bool inMargin = help->x() < marginWidth(0) + marginWidth(1) + marginWidth(counterMargin);
    const bool wanted = !stale_ && (inMargin || markersAtLine(line - 1) >> warningMarker != 0);
    QToolTip::showText(help->globalPos(), wanted ? explain(line) : QString(), viewport());
    return true;
}

} // namespace warpfield
