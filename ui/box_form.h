// Labelled boxes with their units, one below the other or side by side. A mistake is shown under its box.
#pragma once

#include "ui/checked_box.h"

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QGridLayout;

namespace warpfield {

class BoxForm : public QWidget {
    Q_OBJECT

public:
    struct Style {
        Qt::Orientation orientation = Qt::Vertical;
        CheckedBox::Sends sends = CheckedBox::Sends::OnEnter;
        QString prefix{}; ///< Of the controls' names, which tells them from those of other forms.
    };

    explicit BoxForm(Style style);

    /// The width that a vertical form gives its labels, for other rows to line up with.
    static int labelWidth(const QWidget& widget);

    /// Whether one of its controls has the focus of its window.
    [[nodiscard]] bool isBeingEdited() const;

signals:
    void edited();
    /// The edits so far belong together.
    void finished();

protected:
    struct Entry {
        QLabel* label = nullptr;
        CheckedBox* box = nullptr;
        QLabel* unit = nullptr;

        void setVisible(bool visible) const;
    };

    /// `take` is given good text, and edited() is sent after it.
    Entry addBox(const QString& label, const QString& help, const CheckedBox::Check& check,
                 const std::function<void(const QString&)>& take);
    /// Returns the label, which only a vertical form has room for. Null in a horizontal one.
    QLabel* addMenu(const QString& label, QComboBox* menu);
    /// It takes a whole line of a vertical form.
    void addSwitch(QCheckBox* box);
    /// Another form, whose signals become this one's.
    void addForm(BoxForm* form);

    [[nodiscard]] bool isVertical() const { return style_.orientation == Qt::Vertical; }

private:
    void name(QWidget& control, const QString& label) const;
    void place(QWidget* widget);

    Style style_;
    QGridLayout* grid_;
    QBoxLayout* line_ = nullptr; ///< Only a horizontal form has one.
};

} // namespace warpfield
