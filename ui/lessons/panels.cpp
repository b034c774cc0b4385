#include "ui/lessons/panels.h"

#include "ui/plots_panel.h"
#include "ui/readout_panel.h"
#include "ui/timing_plot.h"

namespace warpfield {

QWidget* panelNamed(const QWidget& window, const QString& name) {
    if (name == "results")
        return panelIn<ReadoutPanel>(window);
    if (name == "convergence")
        return panelIn<PlotsPanel>(window);
    return name == "speed" ? panelIn<TimingPlot>(window) : nullptr;
}

} // namespace warpfield
