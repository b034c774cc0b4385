// Source text with line numbers, in the theme's colours and a fixed font. The editor and the PTX build on it.
#pragma once

#include <Qsci/qsciscintilla.h>

namespace warpfield {

/// Lines count from 1, as in a compiler's messages.
class SourceView : public QsciScintilla {
    Q_OBJECT

public:
    enum class Language { Cuda, Ptx };

    SourceView(const QString& name, Language language);

    [[nodiscard]] int caretLine() const;
    /// Scrolls there if need be, and leaves the caret alone.
    void reveal(int line);
    /// Tints the lines that another view is about.
    void spotlight(const QList<int>& lines);
    [[nodiscard]] QList<int> spotlitLines() const { return linesWith(spotlightMarker); }

signals:
    /// The user has moved the caret to this line.
    void lineChosen(int line);
    /// The colours, the font or the zoom have changed.
    void restyled();

protected:
    static constexpr int spotlightMarker = 0;

    [[nodiscard]] QList<int> linesWith(int marker) const;
    /// The tints of a line let each other through.
    static QColor veil(QColor colour, float opacity);
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void chooseKeys();
    void restyle();
    void fitNumbers();

    int chosenLine_ = 0;
};

} // namespace warpfield
