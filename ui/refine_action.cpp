#include "ui/refine_action.h"

#include "engine/run/refinement_report.h"
#include "ui/export/export_menu.h"
#include "ui/refinement_dialog.h"
#include "ui/settings_model.h"
#include "ui/status_bar.h"
#include "ui/task_dialog.h"

namespace warpfield {

RefineAction::RefineAction(SettingsModel& model, StatusBar& status, ExportMenu& exports, QWidget* window)
    : QAction("&Halve the spacing and compare…", window), model_(model), status_(status), exports_(exports),
      window_(window) {
    setObjectName("Refine");
    setIconText("Refine");
    setShortcut(Qt::Key_F6);
    setToolTip("Solve again with half the spacing, and see how much each answer moves (F6)");
    window->addAction(this);
    const auto offer = [this] { setVisible(static_cast<bool>(model_.settings().type->halveSpacing)); };
    offer();
    connect(&model, &SettingsModel::kindChanged, this, offer);
    connect(this, &QAction::triggered, this, &RefineAction::start);
}

void RefineAction::start() {
    model_.settle();
    const QString title = "Solving with half the spacing…";
    status_.say(title);
    auto* work = new TaskDialog(title, window_);
    connect(work, &TaskDialog::said, &status_, &StatusBar::say);
    connect(work, &TaskDialog::failed, &status_, &StatusBar::warn);
    setEnabled(false);
    connect(work, &TaskDialog::said, this, [this] { setEnabled(true); });
    connect(work, &TaskDialog::failed, this, [this] { setEnabled(true); });
    // The run on show may be unfinished, or may have been drawn on. So both meshes are solved from the start.
    work->run([this, settings = model_.settings()](const Progress& progress) {
        return [this, settings, refinement = refine(settings, progress)] {
            auto* dialog = new RefinementDialog(refinement, settings, model_, window_);
            connect(dialog, &RefinementDialog::saveRequested, this, [this, refinement] {
                exports_.saveCsv("refinement", [refinement](CsvWriter& csv) { writeCsv(refinement, csv); });
            });
            dialog->show();
            return QString();
        };
    });
}

} // namespace warpfield
