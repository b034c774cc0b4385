// warpfield run SCENE --sweep KEY=A,B,C
#include "app/commands.h"
#include "app/console.h"
#include "app/homework.h"
#include "app/idle_flags.h"
#include "app/progress_bar.h"
#include "app/screen.h"
#include "engine/core/devices.h"
#include "ui/export/figures.h"

#include <list>

namespace warpfield {

void studyCommand(const QStringList& arguments) {
    const CommandLine line(arguments,
                           QList{flag::sweep, flag::json, flag::strict, flag::probe, flag::csv, flag::plot,
                                 flag::plotOf, flag::csvStyle, flag::pictureSize} +
                               homeworkFlags(),
                           CommandLine::Takes::SettingsToo, 1);
    Study study{.base = line.scene("sweep"), .probes = line.probes(), .given = line.flagsGiven()};
    for (const QString& text : line.values(flag::sweep))
        study.axes.push_back(parseAxis(study.base, text));
    const ExportOptions options = line.exportOptions();
    std::list<OutputFile> tables;
    for (const QString& path : line.values(flag::csv))
        tables.emplace_back(path, QStringList{"csv"}, options.csv);
    std::list<OutputFile> plots;
    for (const QString& path : line.values(flag::plot))
        plots.emplace_back(path, pictureFormats);
    std::optional<Report> report;
    if (const std::optional<Destination> destination = destinationOf(line))
        report.emplace(*destination, options);

    const StudyTable table =
        withProgress(Interruption(), [&](const Progress& progress) { return runStudy(study, progress); });
    if (table.rows.empty())
        throw Cancelled();
    noteIdleFlags(line, study);
    note(fallbackNotice(study.base.device));
    note(table.skipped.join('\n'));
    const Record record = studyRecord("sweep", study, table.rows);
    if (line.has(flag::json))
        print(record.results);
    else
        print(table.toCsv(options.csv));
    note(table.doubts);
    for (OutputFile& file : tables) {
        CsvWriter csv = file.csv();
        table.write(csv);
        file.commit();
    }
    const QString column = line.has(flag::plotOf) ? line.values(flag::plotOf).back() : usualColumn(table);
    const auto qt = plots.empty() ? nullptr : startQt(Screen::None);
    for (OutputFile& file : plots)
        writePicture(labDrawing(plotOf(table, column)), file, options.pixels);
    if (table.stopped)
        throw RunError(std::string("The sweep was stopped. The rows are those of the runs that had ended.") +
                       (report ? " Only a whole sweep goes into a hand-in." : ""));
    if (report) {
        report->gather(FinishedSweep{study, table, column});
        finishReport(line, *report);
    }
    tellOfTask(line, study, "sweep", record.figures);
    if (!table.refused.empty())
        refuse(table.refused.join('\n'));
    failIfStrict(line, table.doubts);
}

} // namespace warpfield
