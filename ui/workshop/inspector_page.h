// One way of looking at a verdict. A page hears of verdicts only while it is in front.
#pragma once

#include "engine/simulations/kernel/verdict.h"

#include <QWidget>

namespace warpfield {

class InspectorPage : public QWidget {
    Q_OBJECT

public:
    /// What the user has chosen stays chosen, as far as the new verdict has it.
    virtual void showVerdict(const SharedVerdict& verdict) = 0;
    /// The editor's caret has come to this line.
    virtual void followLine(int line);

signals:
    /// The lines of the source that the page is about.
    void pointedAt(const QList<int>& lines);
};

} // namespace warpfield
