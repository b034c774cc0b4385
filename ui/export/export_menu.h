// Asks where to save, and has the work done on another thread, so that the window stays alive meanwhile.
#pragma once

#include "ui/export/drawing.h"
#include "ui/export/exports.h"
#include "ui/task_dialog.h"

#include <QMenu>

namespace warpfield {

class FrameSource;
class SettingsModel;
class StatusBar;
class PlotView;
class TimingPlot;
struct FinishedRace;
struct FinishedSweep;

class ExportMenu final : public QMenu {
    Q_OBJECT

public:
    /// `parent` gets the shortcuts and the dialogs.
    ExportMenu(SettingsModel& model, Engine& engine, const FrameSource& frames, const TimingPlot& timings,
               StatusBar& status, QWidget* parent);

    /// The menu lists it whenever it can be seen. It must last as long as the menu is in use.
    void offerPlot(const PlotView& view);
    /// Of those, the ones that can be seen, and the Speed chart, each with its name. A drawing lasts as long
    /// as its plot.
    [[nodiscard]] std::vector<std::pair<QString, std::function<Drawing()>>> plotsOnShow() const;

    /// What the lab has last finished, for a hand-in.
    struct LabWork {
        std::shared_ptr<const FinishedSweep> sweep;
        std::shared_ptr<const FinishedRace> race;
    };
    [[nodiscard]] LabWork& labWork() { return labWork_; }
    [[nodiscard]] const ExportOptions& options() const { return options_; }
    /// Puts another panel's action beside that of the hand-in folder.
    void addBesideReport(QAction* action) { insertAction(beforeOptions_, action); }

    // For other panels. Each asks for a file, suggesting `name`, and writes it in the chosen style or size.
    void saveCsv(const QString& name, const std::function<void(CsvWriter&)>& write);
    void savePicture(const QString& name, const Drawing& drawing);

private:
    using Writer = std::function<void(const Run&, OutputFile&, const ExportOptions&)>;

    void addOptions();
    void listPlots();
    void askForPictureSize();
    void askForSetting(const QString& key);
    void askForText(const QString& title, const QString& help, const QString& text,
                    const std::function<void(const QString&)>& use);
    /// No formats ask for the name of a folder.
    void ask(const QString& name, const QStringList& formats, const std::function<void(const QString&)>& use);
    void saveFromRun(const QString& name, const QStringList& formats, const Writer& write);
    void saveClip(const QString& path);
    void saveReport(const QString& folder);
    void copyField();
    [[nodiscard]] Drawing plotDrawing(const PlotView& view) const;
    TaskDialog* begin(const QString& title);

    SettingsModel& model_;
    Engine& engine_;
    const FrameSource& frames_;
    const TimingPlot& timings_;
    StatusBar& status_;
    QList<const PlotView*> offeredPlots_;
    ExportOptions options_;
    QString folder_; ///< Where the last file went.
    QMenu* plots_;
    QAction* beforeOptions_ = nullptr;
    LabWork labWork_;
};

} // namespace warpfield
