// warpfield run SCENE --race KEY=A,B
#include "app/commands.h"
#include "app/console.h"
#include "app/homework.h"
#include "app/idle_flags.h"
#include "app/progress_bar.h"
#include "app/screen.h"
#include "engine/core/devices.h"
#include "ui/export/figures.h"

namespace warpfield {

void raceCommand(const QStringList& arguments) {
    const CommandLine line(arguments,
                           QList{flag::race, flag::json, flag::plot, flag::pictureSize} + homeworkFlags(),
                           CommandLine::Takes::SettingsToo, 1);
    const Settings scene = line.scene("race");
    const Axis axis = parseAxis(scene, line.single(flag::race));
    if (axis.values.size() != 2)
        refuse("A race has two values, as in --race solver=jacobi,sor. For more, use --sweep.");
    const ExportOptions options = line.exportOptions();
    for (const QString& path : line.values(flag::plot))
        const OutputFile trial(path, pictureFormats);
    std::optional<Report> report;
    if (const std::optional<Destination> destination = destinationOf(line))
        report.emplace(*destination, options);

    const Interruption interruption;
    const FinishedRace finished = withProgress(interruption, [&](const Progress& progress) {
        Race race(scene, axis.key, {axis.values[0], axis.values[1]}, progress);
        noteIdleFlags(line, {scene, {axis}});
        note(fallbackNotice(scene.device));
        for (constexpr double secondsPerTurn = 0.02; !race.finished(); race.advance(secondsPerTurn))
            progress("Racing", race.progress());
        if (const Standing standing = race.standing({320, 320}); !line.has(flag::json)) {
            for (const Standing::Lane& lane : standing.lanes)
                print(
                    QString("%1: %2, after %3\n").arg(lane.name, lane.position, durationText(lane.seconds)));
            print((standing.verdict + ". " + standing.caveats).trimmed() + '\n');
        }
        return FinishedRace(race, scene, axis, progress);
    });
    if (line.has(flag::json))
        print(finished.record.results);
    for (const QString& path : line.values(flag::plot)) {
        const auto qt = startQt(Screen::None);
        OutputFile file(path, pictureFormats);
        writePicture(labDrawing(finished.plot), file, options.pixels);
    }
    if (report) {
        report->gather(finished);
        finishReport(line, *report);
    }
    tellOfTask(line, finished.study, "race", finished.record.figures);
}

} // namespace warpfield
