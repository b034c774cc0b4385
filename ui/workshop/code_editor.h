// The user's CUDA source. Its margin marks the lines that are wrong, and says what each line costs.
#pragma once

#include "ui/workshop/line_notes.h"
#include "ui/workshop/source_view.h"

namespace warpfield {

struct LineMark {
    int line = 0;
    QString text;
    bool onlyWarns = false;
};

class CodeEditor final : public SourceView {
public:
    CodeEditor();

    /// Another document: nothing of the last one can be undone.
    void begin(const QString& code);
    /// One step that can be undone. Only what differs is replaced, so the caret and the view stay.
    void replaceWith(const QString& code);
    void goTo(int line);

    void showFindings(std::vector<LineMark> marks, LineNotes notes);
    /// Fades the marks and the counters, which belong to an earlier text.
    void setStale(bool stale);

    [[nodiscard]] QList<int> wrongLines() const { return linesWith(errorMarker); }
    /// All that the margin knows of a line, as rich text.
    [[nodiscard]] QString explain(int line) const;

private:
    static constexpr int errorTint = 1;
    static constexpr int warningMarker = 2;
    static constexpr int errorMarker = 3;
    static constexpr int counterMargin = 2;

    bool viewportEvent(QEvent* event) override;
    void indentFor(int typed);
    void colourMargins();

    std::vector<LineMark> marks_;
    LineNotes notes_;
    bool stale_ = false;
    int plainStyle_;
};

} // namespace warpfield
