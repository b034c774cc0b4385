// The convergence curves, on a logarithmic axis.
#pragma once

#include "engine/frame.h"

#include <QWidget>

class QCustomPlot;

namespace warpfield {

class CurvePlot final : public QWidget {
public:
    CurvePlot();

    void showCurves(const Curves& curves);

private:
    void changeEvent(QEvent* event) override;
    void recolour();
    void nameCurves(const Curves& curves);

    QCustomPlot* plot_;
    QStringList names_;
};

} // namespace warpfield
