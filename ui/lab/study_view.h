// A study's plot, with the choice of what to plot and the buttons that save it.
#pragma once

#include "engine/teaching/lab/study.h"
#include "engine/teaching/lab/study_plot.h"
#include "ui/lab/combo_boxes.h"
#include "ui/lab/lab_plot_view.h"
#include "ui/lab/measurement_bar.h"
#include "ui/widgets.h"

namespace warpfield {

class ExportMenu;

class StudyView final : public QWidget {
public:
    StudyView(ExportMenu& exports, MeasurementBar& measurements, const QString& name,
              const QString& invitation, Plot (*example)() = nullptr);

    void showTable(const StudyTable& table);
    [[nodiscard]] const StudyTable& table() const { return table_; }
    /// Runs the study and shows it as it grows. `done` is called on the window's thread, unless it was
    /// stopped.
    Task::Work workFor(const Study& study, const std::function<void()>& done = {});

private:
    void offerToHandIn();

    ExportMenu& exports_;
    MeasurementBar& measurements_;
    std::optional<Study> study_; ///< Whose rows are on show, if it was run here and to its end.
    StudyTable table_;
    LabPlotView* plot_;
    QLabel* conditions_ = makeParagraph({}, "note");
    QComboBox* column_ = makeComboBox("What to plot");
    QWidget* tools_ = new QWidget;
};

} // namespace warpfield
