#include "ui/lessons/panels.h"

#include "engine/meanings.h"
#include "ui/plots_panel.h"
#include "ui/readout_panel.h"
#include "ui/table_panel.h"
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

void emphasise(const QWidget& results, Emphasis emphasis, Kind kind, bool largeType) {
    // A small scene has no convergence to show, but tables. In large type a plot and a table do not both fit.
    const bool any = emphasis != Emphasis::Nothing;
    const bool plot = any && emphasis != Emphasis::Speed && !(isDemo(kind) && largeType);
    const bool speed = any && (emphasis != Emphasis::Convergence || isDemo(kind));
    fold(panelIn<ReadoutPanel>(results), !any);
    fold(panelIn<PlotsPanel>(results), !plot);
    fold(panelIn<TablePanel>(results), !any || (largeType && kind == Kind::Rays));
    fold(results.findChild<QTabBar*>({}, Qt::FindDirectChildrenOnly), !speed);
    fold(results.findChild<QToolButton*>({}, Qt::FindDirectChildrenOnly), !speed);
    fold(results.findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly), !speed);
}

void forgetEarlierCurves(const QWidget& results) {
    emit results.findChild<QToolButton*>("clear runs")->clicked();
}

} // namespace warpfield
