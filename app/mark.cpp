// warpfield mark FOLDER... [--against SCENE] --csv FILE
#include "app/commands.h"
#include "app/console.h"
#include "app/progress_bar.h"
#include "engine/teaching/marking/marking.h"
#include "engine/teaching/marking/standard.h"

namespace warpfield {
namespace {

Marking markingOf(const CommandLine& line) {
    Marking marking{line.words(), line.single(flag::against), freshSeed()};
    if (marking.folders.empty())
        refuse("Name the folders to mark, as in warpfield mark class/* --csv marks.csv.");
    if (!line.has(flag::csv))
        refuse("Name the spreadsheet with --csv FILE.");
    if (line.has(flag::against) && marking.against.isEmpty())
        refuse("--against needs a scene, an exercise or an assignment.");
    const auto whole = [&](const QCommandLineOption& flag, qint64 lowest, qint64 highest) {
        return naming(flag.names().front(), [&] { return parseWhole(line.single(flag), lowest, highest); });
    };
    if (line.has(flag::markingSeed))
        marking.seed = whole(flag::markingSeed, 0, 1'000'000'000);
    if (line.has(flag::markingThreads) && line.single(flag::markingThreads) != "all")
        marking.threads = static_cast<int>(whole(flag::markingThreads, 1, 4096));
    if (line.has(flag::memoryLimit))
        marking.bytes = static_cast<double>(whole(flag::memoryLimit, 128, 1 << 24) << 20);
    if (line.has(flag::timeLimit))
        marking.seconds =
            naming("time-limit", [&] { return parseNumber(line.single(flag::timeLimit), 1, 1e6); });
    return marking;
}

QString marksText(const Marks& marks) {
    QString text;
    for (const Quantities& row : marks.rows)
        if (row.text("reproduced") != "yes" || row.text("passed") != "yes")
            text += oneLine(row.text("folder") + ": " + row.text("note")) + '\n';
    return text + QString("Of %1 %2, %3 reproduced and %4 passed.\n")
                      .arg(marks.rows.size())
                      .arg(marks.rows.size() == 1 ? "folder" : "folders")
                      .arg(marks.countOfYes("reproduced"))
                      .arg(marks.countOfYes("passed"));
}

} // namespace

void markCommand(const QStringList& arguments) {
    const CommandLine line(arguments,
                           {flag::against, flag::csv, flag::csvStyle, flag::timeLimit, flag::memoryLimit,
                            flag::markingSeed, flag::markingThreads},
                           CommandLine::Takes::OwnFlags, std::numeric_limits<int>::max());
    const Marking marking = markingOf(line);
    const CsvStyle style = line.exportOptions().csv;
    const QString path = line.single(flag::csv);
    { const OutputFile trial(path, {"csv"}); }
    for (const QString& doubt : checkStandard(loadStandard(marking.against, marking.seed)))
        note("warning: " + doubt);

    const Interruption interruption;
    const Marks marks =
        withProgress(interruption, [&](const Progress& progress) { return markClass(marking, progress); });
    print(marksText(marks));
    OutputFile file(path, {"csv"}, style);
    CsvWriter csv = file.csv();
    marks.write(csv);
    file.commit();
    if (marks.stopped)
        throw RunError("The marking was stopped. The rows of the folders that were not reached say so.");
}

} // namespace warpfield
