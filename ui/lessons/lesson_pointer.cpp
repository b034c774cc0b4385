#include "ui/lessons/lesson_pointer.h"

#include "ui/control_panel.h"
#include "ui/lessons/pointer_ring.h"
#include "ui/plots_panel.h"
#include "ui/readout_panel.h"
#include "ui/results_panel.h"
#include "ui/timing_plot.h"
#include "ui/view_bar.h"

namespace warpfield {

LessonPointer::LessonPointer(ControlPanel& controls, const ViewBar& viewBar, const ResultsPanel& results,
                             QWidget* parent)
    : QObject(parent), controls_(controls), viewBar_(viewBar), results_(results),
      ring_(new PointerRing(parent)) {}

QWidget* LessonPointer::panel(const QString& name) const {
    if (name == "results")
        return &results_.readouts();
    if (name == "convergence")
        return &results_.plotsPanel();
    return name == "speed" ? &results_.timings() : nullptr;
}

void LessonPointer::pointAt(const QString& name) {
    if (QWidget* target = panel(name))
        return pointAt(*target);
    ParameterEditor* editor = controls_.editor(name);
    if (editor == nullptr)
        editor = viewBar_.editor(name);
    if (editor == nullptr)
        return ring_->pointAt(nullptr);
    controls_.showSettingsPage();
    editor->setUnfolded(true);
    pointAt(*editor);
}

void LessonPointer::pointAt(QWidget& widget) {
    emit aboutToPointAt(widget);
    ring_->pointAt(&widget);
}

} // namespace warpfield
