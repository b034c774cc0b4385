#include "ui/lessons/panels.h"

#include "ui/plots_panel.h"
#include "ui/readout_panel.h"
#include "ui/timing_plot.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace warpfield {

QWidget* panelNamed(const QWidget& window, const QString& name) {
    if (name == "results")
        return panelIn<ReadoutPanel>(window);
    if (name == "convergence")
        return panelIn<PlotsPanel>(window);
    return name == "speed" ? panelIn<TimingPlot>(window) : nullptr;
}

void fold(QWidget* widget, bool folded) {
    widget->setMaximumHeight(folded ? 0 : QWIDGETSIZE_MAX);
    widget->setDisabled(folded); // Or the Tab key would still stop there.
}

void foldSpeedPlot(const QWidget& results, bool folded) {
    fold(results.findChild<QTabBar*>({}, Qt::FindDirectChildrenOnly), folded);
    fold(results.findChild<QToolButton*>({}, Qt::FindDirectChildrenOnly), folded);
    fold(results.findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly), folded);
}

void forgetEarlierCurves(const QWidget& results) {
    emit results.findChild<QToolButton*>("clear runs")->clicked();
}

} // namespace warpfield
