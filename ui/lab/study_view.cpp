#include "ui/lab/study_view.h"

#include "ui/export/export_menu.h"
#include "ui/export/report.h"
#include "ui/widgets.h"

#include <QBoxLayout>

namespace warpfield {

StudyView::StudyView(ExportMenu& exports, MeasurementBar& measurements, const QString& name,
                     const QString& invitation, Plot (*example)())
    : exports_(exports), measurements_(measurements), plot_(new LabPlotView(name, invitation, example)) {
    QPushButton* saveCsv = makeButton("Save CSV…", "One row per run, with all its results");
    QPushButton* savePlot = makeButton("Save plot…", "As PNG, SVG or PDF");
    auto* row = new QHBoxLayout(tools_);
    row->setContentsMargins({});
    row->addWidget(makeLabel("Plot"));
    row->addWidget(column_, 1);
    row->addWidget(saveCsv);
    row->addWidget(savePlot);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_, 1);
    layout->addWidget(asAside(conditions_));
    layout->addWidget(asAside(tools_));
    showTable({});
    exports.offerPlot(*plot_);

    connect(column_, &QComboBox::textActivated, this, [this](const QString& column) {
        plot_->showPlot(plotOf(table_, column));
        offerToHandIn();
    });
    connect(saveCsv, &QPushButton::clicked, this, [this, &exports] {
        exports.saveCsv("sweep", [table = table_](CsvWriter& csv) { table.write(csv); });
    });
    connect(savePlot, &QPushButton::clicked, this,
            [this, &exports] { exports.savePicture("sweep", plot_->drawing()); });
}

void StudyView::showTable(const StudyTable& table) {
    table_ = table;
    study_.reset();
    column_->clear();
    column_->addItems(plottableColumns(table));
    column_->setCurrentText(usualColumn(table));
    plot_->showPlot(plotOf(table, column_->currentText()));
    QStringList missing = table.refused + table.skipped;
    if (!table.doubts.empty())
        missing << table.doubts.front().text;
    conditions_->setText((table.title + ": " + table.conditions + ". " + missing.value(0)).trimmed());
    conditions_->setVisible(!table.rows.empty());
    tools_->setVisible(!table.rows.empty());
}

void StudyView::offerToHandIn() {
    if (study_ && !table_.rows.empty())
        exports_.labWork().sweep =
            std::make_shared<FinishedSweep>(FinishedSweep{*study_, table_, column_->currentText()});
}

Task::Work StudyView::workFor(const Study& study, const std::function<void()>& done) {
    // The work may outlast this widget, though not the measurement bar, which then drops what was posted.
    return [this, &measurements = measurements_, study, done](const Progress& progress) {
        const auto show = [&](const StudyTable& table) {
            measurements.post([this, table] { showTable(table); });
        };
        const StudyTable table = runStudy(study, progress, show);
        if (!table.rows.empty())
            show(table);
        progress("", 1); // Throws if the study was stopped.
        measurements.post([this, study] {
            study_ = study;
            offerToHandIn();
        });
        if (done)
            measurements.post(done);
    };
}

} // namespace warpfield
