#include "ui/workshop/find_bar.h"

#include "ui/widgets.h"

#include <Qsci/qsciscintilla.h>

#include <QAction>
#include <QHBoxLayout>
#include <QLineEdit>

namespace warpfield {

FindBar::FindBar(QsciScintilla& editor) : editor_(editor), box_(new QLineEdit) {
    box_->setObjectName("find");
    box_->setPlaceholderText("Find");
    box_->setAccessibleName("Find");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 10, 4);
    row->addWidget(box_, 1);
    hide();

    const auto addKey = [this](QWidget& where, const QKeySequence& keys, const auto& act) {
        where.addAction({}, keys, this, act)->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    };
    const auto addButton = [&](const QString& text, const QKeySequence& keys, const auto& act) {
        QPushButton* button = makeButton(text, keys.toString());
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        addKey(*this, keys, act);
    };
    const auto next = [this] { search(From::Next); };
    const auto previous = [this] { search(From::Previous); };
    addButton("Previous", Qt::SHIFT | Qt::Key_F3, previous);
    addButton("Next", Qt::Key_F3, next);
    addButton("Close", Qt::Key_Escape, [this] {
        editor_.setFocus();
        hide();
    });
    addKey(editor, Qt::CTRL | Qt::Key_F, [this] { open(); });
    addKey(editor, Qt::Key_F3, next);
    addKey(editor, Qt::SHIFT | Qt::Key_F3, previous);
    connect(box_, &QLineEdit::returnPressed, this, next);
    connect(box_, &QLineEdit::textEdited, this, [this] { search(From::Here); });
}

void FindBar::open() {
    if (editor_.hasSelectedText() && !editor_.selectedText().contains('\n'))
        box_->setText(editor_.selectedText());
    show();
    box_->selectAll();
    box_->setFocus();
}

void FindBar::search(From from) {
    const auto start = editor_.SendScintilla(from == From::Next ? QsciScintilla::SCI_GETSELECTIONEND
                                                                : QsciScintilla::SCI_GETSELECTIONSTART);
    int line = 0;
    int column = 0;
    editor_.lineIndexFromPosition(static_cast<int>(start), &line, &column);
    const bool found =
        box_->text().isEmpty() ||
        editor_.findFirst(box_->text(), /*re=*/false, /*cs=*/false, /*wo=*/false, /*wrap=*/true,
                          /*forward=*/from != From::Previous, line, column);
    setRole(box_, found ? "" : "problem");
}

} // namespace warpfield
