#include "ui/results_panel.h"

#include "ui/curve_plot.h"
#include "ui/readout_panel.h"
#include "ui/table_panel.h"
#include "ui/theme.h"
#include "ui/timing_plot.h"

#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

namespace warpfield {

ResultsPanel::ResultsPanel()
    : readouts_(new ReadoutPanel), curves_(new CurvePlot), tables_(new TablePanel), timings_(new TimingPlot),
      timingScroller_(new QScrollArea) {
    setFixedWidth(380);
    timingScroller_->setWidget(timings_);
    timingScroller_->setWidgetResizable(true);
    timingScroller_->setFrameShape(QFrame::NoFrame);

    auto* clear = new QToolButton;
    clear->setText("clear");
    clear->setProperty("role", "note");
    connect(clear, &QToolButton::clicked, timings_, &TimingPlot::clear);
    auto* speedHeading = new QHBoxLayout;
    speedHeading->addWidget(makeLabel("Speed", "heading"), 1);
    speedHeading->addWidget(clear);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 12, 10);
    layout->addWidget(readouts_);
    layout->addSpacing(4);
    layout->addWidget(makeLabel("Convergence", "heading"));
    layout->addWidget(curves_, 3);
    layout->addWidget(tables_);
    layout->addLayout(speedHeading);
    layout->addWidget(timingScroller_, 2);
}

void ResultsPanel::showFrame(const Frame& frame) {
    constexpr int readableMilliseconds = 100;
    if (frame.running && sinceRedraw_.isValid() && !sinceRedraw_.hasExpired(readableMilliseconds))
        return;
    sinceRedraw_.start();
    readouts_->showReadouts(frame.readouts);
    curves_->showCurves(frame.curves);
    tables_->showTables(frame.tables);
    if (!timings_->bars().empty() && timings_->bars().front().rateUnit != frame.timing.rateUnit)
        timings_->clear(); // Bars in different units cannot be compared.
    if (frame.timing.secondsPerStep > 0)
        showTiming(frame.timing);
}

void ResultsPanel::showTiming(const Timing& timing) {
    const QRect bar = timings_->record(timing);
    if (std::exchange(setting_, timing.setting) != timing.setting) {
        timings_->resize(timings_->size().expandedTo(timings_->minimumSize()));
        timingScroller_->ensureVisible(0, bar.center().y(), 0, bar.height() / 2);
    }
}

} // namespace warpfield
