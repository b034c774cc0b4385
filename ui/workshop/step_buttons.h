// Goes back and forth through a row of things, and says which it is at.
#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace warpfield {

class StepButtons final : public QWidget {
    Q_OBJECT

public:
    explicit StepButtons(const QString& noun);

    /// Stays where it is, if there are enough.
    void setCount(int count);
    void goTo(int index);
    [[nodiscard]] int index() const { return index_; }

signals:
    void stepped();

private:
    QString noun_;
    QLabel* label_;
    QPushButton* back_;
    QPushButton* on_;
    int count_ = 0;
    int index_ = 0;
};

} // namespace warpfield
