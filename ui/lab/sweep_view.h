// A sweep's plot, with the choice of what to plot and the buttons that save it.
#pragma once

#include "engine/lab/sweep.h"
#include "ui/lab/chart_view.h"
#include "ui/lab/tabs.h"
#include "ui/widgets.h"

namespace warpfield {

class SweepView final : public QWidget {
public:
    SweepView(MainWindow& window, Timekeeper& timer, const QString& name, const QString& invitation);

    void showTable(const SweepTable& table);
    [[nodiscard]] const SweepTable& table() const { return table_; }
    /// Runs the sweep and shows it as it grows. `done` is called on the window's thread, unless it was
    /// stopped.
    Timekeeper::Task taskFor(const Sweep& sweep, const Timekeeper::Task& done = {});

private:
    Timekeeper& timer_;
    SweepTable table_;
    LabChartView* chart_;
    QLabel* conditions_ = makeParagraph({}, "note");
    QComboBox* column_ = makeLabMenu("What to plot");
    QWidget* tools_ = new QWidget;
};

} // namespace warpfield
