// A box that checks each keystroke, and points at a mistake while the last good text stays in force.
#pragma once

#include <QLineEdit>
#include <QTimer>

#include <functional>

class QLabel;

namespace warpfield {

class CheckedBox : public QLineEdit {
    Q_OBJECT

public:
    /// When good text is sent. It always is on Enter, and when the box is left.
    enum class Sends { AtOnce, AfterPause, OnEnter };
    /// Throws InputError for text that cannot be used.
    using Check = std::function<void(const QString& text)>;

    /// `fault` is shown while there is one.
    CheckedBox(Check check, Sends sends, QLabel* fault);

    /// Leaves alone what is still being typed.
    void follow(const QString& value);
    /// Shows `value`, whatever is being typed.
    void reset(const QString& value);
    void setHelp(const QString& help) { help_ = help; }

signals:
    /// Sent only for text that has passed the check.
    void entered(const QString& text);
    void finished();

private:
    void keyPressEvent(QKeyEvent* event) override;
    bool passes();
    void showFault(const QString& html);
    void finish();

    Check check_;
    QLabel* fault_;
    QString value_;
    QString help_;
    QTimer pause_;
};

} // namespace warpfield
