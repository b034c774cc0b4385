// Finds text in an editor as it is typed. Ctrl+F in the editor opens it, and Esc closes it.
#pragma once

#include <QWidget>

class QLineEdit;
class QsciScintilla;

namespace warpfield {

class FindBar final : public QWidget {
public:
    explicit FindBar(QsciScintilla& editor);

private:
    enum class From { Here, Next, Previous };

    void open();
    void search(From from);

    QsciScintilla& editor_;
    QLineEdit* box_;
};

} // namespace warpfield
