// The right column: read-outs, the convergence plot, any tables, and the timing plot.
#pragma once

#include "engine/frame.h"

#include <QElapsedTimer>
#include <QWidget>

class QScrollArea;

namespace warpfield {

class CurvePlot;
class ReadoutPanel;
class TablePanel;
class TimingPlot;

class ResultsPanel final : public QWidget {
public:
    ResultsPanel();

    /// While a run goes on, it redraws only as often as a person can read.
    void showFrame(const Frame& frame);

private:
    void showTiming(const Timing& timing);

    ReadoutPanel* readouts_;
    CurvePlot* curves_;
    TablePanel* tables_;
    TimingPlot* timings_;
    QScrollArea* timingScroller_;
    QString setting_;
    QElapsedTimer sinceRedraw_;
};

} // namespace warpfield
