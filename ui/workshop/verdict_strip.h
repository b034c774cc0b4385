// Under the editor: that the code has passed, or the first thing to mend, with one button to go on.
#pragma once

#include "engine/simulations/kernel/verdict.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace warpfield {

class ProseView;

class VerdictStrip final : public QFrame {
    Q_OBJECT

public:
    enum class Offer { Nothing, Check, Line, Fault, WrongValues, Cost, Next };

    VerdictStrip();

    /// `remark` follows the verdict's own sentence.
    void showVerdict(const KernelVerdict& verdict, const QString& remark, bool hasNext);
    /// Keeps the last verdict's words, faded.
    void showChecking();
    void showUnchecked();
    void clear() { words_.clear(); }

signals:
    void taken(warpfield::VerdictStrip::Offer offer);

private:
    void changeEvent(QEvent* event) override;
    void fitSentence();
    void present(const QString& state, const char* role, Offer offer);

    QLabel* state_;
    ProseView* sentence_;
    QPushButton* button_;
    QString words_;
    Offer offer_ = Offer::Nothing;
};

} // namespace warpfield
