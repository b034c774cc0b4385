// Shows one value whole, however long its formula, with the arrays that could take its place.
#pragma once

#include "ui/checked_box.h"

#include <QFrame>

class QPlainTextEdit;

namespace warpfield {

/// Enter, or a click outside it, gives the value. Esc leaves it as it was. It deletes itself.
class ValuePopup final : public QFrame {
    Q_OBJECT

public:
    struct Subject {
        QString title;
        QString value;
        QString help;
        QStringList arrays;
        CheckedBox::Check check;
    };

    ValuePopup(Subject subject, QWidget* parent);

    /// `anchor` is on the screen. The pop-up lies over it, or above it where there is no room.
    void showAt(const QRect& anchor);

signals:
    /// The text has passed the check.
    void entered(const QString& text);
    void arrayChosen(const QString& name);
    /// It was left with a text that cannot be used.
    void abandoned(const QString& reason);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    QWidget* makeArrayList();
    [[nodiscard]] QString text() const;
    /// Empty if the text can be used.
    [[nodiscard]] QString fault() const;

    Subject subject_;
    QPlainTextEdit* editor_;
    QLabel* fault_;
    bool answered_ = false; ///< Closing it has nothing left to give.
};

} // namespace warpfield
