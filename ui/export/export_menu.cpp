#include "ui/export/export_menu.h"

#include "engine/run/replay.h"
#include "ui/export/clip.h"
#include "ui/export/figures.h"
#include "ui/export/report.h"
#include "ui/frame_source.h"
#include "ui/plot_view.h"
#include "ui/settings_model.h"
#include "ui/status_bar.h"
#include "ui/timing_plot.h"

#include <qcustomplot.h>

namespace warpfield {
namespace {

TaskDialog::Finish saved(const QString& path) {
    return [path] { return "Saved " + path; };
}

QString copied(const QImage& image) {
    QGuiApplication::clipboard()->setImage(image);
    return "Copied the picture to the clipboard.";
}

} // namespace

ExportMenu::ExportMenu(SettingsModel& model, Engine& engine, const FrameSource& frames,
                       const TimingPlot& timings, StatusBar& status, QWidget* parent)
    : QMenu(parent), model_(model), engine_(engine), frames_(frames), timings_(timings), status_(status),
      plots_(new QMenu("P&lot", this)) {
    const auto dataWriter = [](void (*write)(const Run&, OutputFile&)) {
        return [write](const Run& run, OutputFile& file, const ExportOptions&) { write(run, file); };
    };
    addAction("Field as &picture…", Qt::CTRL | Qt::Key_E, this,
              [this] { saveFromRun("field", pictureFormats, exportField); });
    addAction("Field as &data…", Qt::CTRL | Qt::Key_D, this,
              [this] { saveFromRun("field", model_.settings().type->dataFormats, exportField); });
    addAction("&History as CSV…", Qt::CTRL | Qt::Key_H, this,
              [this] { saveFromRun("history", {"csv"}, exportHistory); });
    addAction("&Answers as CSV…", this, [this] { saveFromRun("answers", {"csv"}, exportAnswers); });
    QAction* walls = addAction("&Walls as CSV…", this,
                               [=, this] { saveFromRun("walls", {"csv"}, dataWriter(writeWallsCsv)); });
    QAction* faces = addAction("Wall trian&gles as CSV…", this,
                               [=, this] { saveFromRun("faces", {"csv"}, dataWriter(writeFacesCsv)); });
    QAction* profile = addAction("Pr&ofile as CSV…", this,
                                 [=, this] { saveFromRun("profile", {"csv"}, dataWriter(writeProfileCsv)); });
    addAction("&Timings as CSV…", this, [this] {
        saveCsv("timings", [bars = timings_.bars()](CsvWriter& csv) { writeTimings(bars, csv); });
    });
    addMenu(plots_);
    addAction("&Bare field, one pixel per point…", this,
              [this] { saveFromRun("bare", {"png"}, exportBareField); });
    addAction("Cl&ip of the run…", this,
              [this] { ask("clip", clipFormats, std::bind_front(&ExportMenu::saveClip, this)); });
    addAction("&Copy the field", Qt::CTRL | Qt::SHIFT | Qt::Key_C, this, &ExportMenu::copyField);
    addSeparator();
    addAction("Hand-in &folder…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, this, [this] {
        ask("report", {}, std::bind_front(&ExportMenu::saveReport, this));
    })->setObjectName("report");
    parent->addActions(actions());
    addOptions();
    connect(this, &QMenu::aboutToShow, this, [=, this] {
        walls->setVisible(model_.settings().type->hasWalls);
        faces->setVisible(model_.settings().type->hasWalls);
        profile->setVisible(hasProfile(model_.settings()));
        listPlots();
    });
}

void ExportMenu::addOptions() {
    beforeOptions_ = addSeparator();
    addAction("Titl&e…", this, [this] { askForSetting("title"); });
    addAction("Colour &range…", this, [this] { askForSetting("range"); });
    addAction("Picture si&ze…", this, &ExportMenu::askForPictureSize);
    QAction* semicolons = addAction("CSV with &semicolons and decimal commas");
    semicolons->setCheckable(true);
    connect(semicolons, &QAction::toggled, this,
            [this](bool on) { options_.csv = on ? CsvStyle::Semicolon : CsvStyle::Comma; });
}

void ExportMenu::offerPlot(const PlotView& view) {
    offeredPlots_ << &view;
}

std::vector<std::pair<QString, std::function<Drawing()>>> ExportMenu::plotsOnShow() const {
    std::vector<std::pair<QString, std::function<Drawing()>>> plots;
    for (const PlotView* view : offeredPlots_)
        if (const QString name = view->canvas().accessibleName();
            view->canvas().isVisible() && !name.isEmpty())
            plots.emplace_back(name, [this, view] { return plotDrawing(*view); });
    if (!timings_.bars().empty())
        plots.emplace_back("Speed chart", [this] { return timings_.drawing(); });
    return plots;
}

void ExportMenu::listPlots() {
    plots_->clear();
    for (const auto& plot : plotsOnShow()) {
        const QString name = plot.first.toLower();
        plots_->addAction(plot.first + "…", this,
                          [=, this] { savePicture(QString(name).replace(' ', '-'), plot.second()); });
        plots_->addAction("Copy the " + name, this, [=, this] {
            status_.say(copied(warpfield::render(plot.second(), options_.pixels)));
        });
    }
    plots_->setEnabled(!plots_->isEmpty());
}

Drawing ExportMenu::plotDrawing(const PlotView& view) const {
    Drawing drawing = drawingOf(view.canvas(), model_.settings().title, view.canvas().accessibleName());
    if (!view.plot().caption.isEmpty())
        drawing.caption = view.plot().caption;
    if (const Frame* frame = frames_.frame())
        drawing.warning = frame->heatmap.legend.warning;
    return drawing;
}

void ExportMenu::askForText(const QString& title, const QString& help, const QString& text,
                            const std::function<void(const QString&)>& use) {
    auto* dialog = new QInputDialog(parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(help);
    dialog->setTextValue(text);
    connect(dialog, &QInputDialog::textValueSelected, this, use);
    dialog->open();
}

void ExportMenu::askForSetting(const QString& key) {
    const Parameter& row = parameter(model_.settings(), key);
    askForText(row.label, row.help, valueText(model_.settings(), key),
               [this, key](const QString& text) { model_.edit(key, text); });
}

void ExportMenu::askForPictureSize() {
    const auto [width, height] = std::pair(options_.pixels.width(), options_.pixels.height());
    const QString present =
        width <= 0 ? "" : QString::number(width) + (height > 0 ? 'x' + QString::number(height) : "");
    askForText("Picture size",
               "A width in pixels, such as 3000, or both sides, such as 1920x1080.\nLeave it empty for the "
               "usual size.",
               present, [this](const QString& text) {
                   try {
                       options_.pixels = text.trimmed().isEmpty()
                                             ? QSize()
                                             : naming("picture size", [&] { return parsePictureSize(text); });
                   } catch (const InputError& error) {
                       status_.warn(error.what());
                   }
               });
}

void ExportMenu::ask(const QString& name, const QStringList& formats,
                     const std::function<void(const QString&)>& use) {
    auto* dialog = new QFileDialog(parentWidget(), "Export: " + name, folder_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const QString& format : formats)
        filters << QString("%1 (*.%2)").arg(format.toUpper(), format);
    dialog->setNameFilters(formats.empty() ? QStringList("A new folder (*)") : filters);
    dialog->setOption(QFileDialog::ShowDirsOnly, formats.empty());
    dialog->setDefaultSuffix(formats.value(0));
    dialog->selectFile(QFileInfo(model_.settings().scene).completeBaseName() + '-' + name +
                       (formats.empty() ? "" : '.' + formats.front()));
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [=](const QString& filter) { dialog->setDefaultSuffix(formats.value(filters.indexOf(filter))); });
    connect(dialog, &QFileDialog::fileSelected, this, [this, use](const QString& path) {
        folder_ = QFileInfo(path).path();
        try {
            use(path);
        } catch (const std::exception& error) {
            status_.warn(error.what());
        }
    });
    dialog->open();
}

void ExportMenu::saveCsv(const QString& name, const std::function<void(CsvWriter&)>& write) {
    ask(name, {"csv"}, [this, write](const QString& path) {
        OutputFile file(path, {"csv"}, options_.csv);
        CsvWriter csv = file.csv();
        write(csv);
        file.commit();
        status_.say(saved(path)());
    });
}

void ExportMenu::savePicture(const QString& name, const Drawing& drawing) {
    ask(name, pictureFormats, [this, drawing](const QString& path) {
        OutputFile file(path, pictureFormats);
        writePicture(drawing, file, options_.pixels);
        status_.say(saved(path)());
    });
}

void ExportMenu::saveFromRun(const QString& name, const QStringList& formats, const Writer& write) {
    ask(name, formats, [=, this](const QString& path) {
        begin("Writing " + path + "…")
            ->runOn(engine_, [=, options = options_](const Session& session, const Progress& progress) {
                OutputFile file(path, formats, options.csv, progress);
                write({session}, file, options);
                return saved(path);
            });
    });
}

void ExportMenu::saveClip(const QString& path) {
    const OutputFile trial(path, clipFormats); // Refuses a bad path before the work.
    const Frame& frame = *frames_.frame();
    begin("Playing the run again for " + path + "…")
        ->run([path, settings = frame.settings, steps = frame.steps,
               options = options_](const Progress& progress) {
            Session session(settings, progress);
            writeClip(session, steps, path, options, progress);
            return saved(path);
        });
}

void ExportMenu::saveReport(const QString& folder) {
    // The run on show may have been drawn on or moved to another device on its way, which no command could
    // repeat. So the report is that of a fresh run, to the same end or to the step at which this one stands.
    const Frame& frame = *frames_.frame();
    const Settings settings = frame.finished ? frame.settings : endingAfter(frame.settings, frame.steps);
    begin("Running again for the report…")
        ->run([folder, settings,
               report = std::make_shared<Report>(Destination{folder}, options_)](const Progress& progress) {
            report->gather(settings, {}, progress);
            return [folder, report] {
                report->finish();
                return saved(folder)();
            };
        });
}

void ExportMenu::copyField() {
    begin("Drawing the field…")
        ->runOn(engine_, [pixels = options_.pixels](const Session& session, const Progress&) {
            return [image = warpfield::render(fieldDrawing({session}), pixels)] { return copied(image); };
        });
}

TaskDialog* ExportMenu::begin(const QString& title) {
    status_.say(title);
    auto* work = new TaskDialog(title, parentWidget());
    connect(work, &TaskDialog::said, &status_, &StatusBar::say);
    connect(work, &TaskDialog::failed, &status_, &StatusBar::warn);
    return work;
}

} // namespace warpfield
