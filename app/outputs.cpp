#include "app/outputs.h"

#include "app/homework.h"
#include "app/idle_flags.h"
#include "app/screen.h"
#include "engine/run/scenes.h"
#include "ui/export/clip.h"
#include "ui/export/drawing.h"

#include <QFileInfo>

namespace warpfield {

QList<QCommandLineOption> Outputs::flags() {
    return QList{flag::field,       flag::history,  flag::bare,    flag::walls, flag::faces,
                 flag::profileCsv,  flag::answers,  flag::timings, flag::clip,  flag::frames,
                 flag::pictureSize, flag::csvStyle, flag::save} +
           homeworkFlags();
}

Outputs::Outputs(const CommandLine& line, const Settings& settings)
    : line_(line), options_(line.exportOptions()), answers_(line.values(flag::answers)),
      clips_(line.values(flag::clip)) {
    const auto want = [&](const QCommandLineOption& flag, const QStringList& formats, const auto& write) {
        for (const QString& path : line.values(flag))
            files_.push_back({path, formats, write});
    };
    const auto withOptions = [options = options_](auto write) {
        return [=](const Run& run, OutputFile& file) { write(run, file, options); };
    };
    want(flag::field, exportFormats(settings), withOptions(exportField));
    want(flag::history, QStringList("csv") + pictureFormats, withOptions(exportHistory));
    want(flag::bare, {"png"}, withOptions(exportBareField));
    want(flag::walls, {"csv"}, writeWallsCsv);
    want(flag::faces, {"csv"}, writeFacesCsv);
    want(flag::profileCsv, {"csv"}, writeProfileCsv);
    want(flag::timings, {"csv"}, writeTimingCsv);
    want(flag::save, {"toml"}, [](const Run& run, OutputFile& file) {
        writeScene(run.settings(), file.device());
        file.commit();
    });
    if ((line.has(flag::walls) || line.has(flag::faces)) && !settings.type->hasWalls)
        refuse("Only a ray scene has walls to write.");
    if (line.has(flag::profileCsv) && !hasProfile(settings))
        refuse("There is no profile to write. Give a ray scene its line, as in --profile \"0.5,0.5,0 "
               "0.5,0.5,1\".");

    refuseSharedFiles(line);
    // A file that is opened and never committed leaves no trace.
    for (const Wanted& wanted : files_)
        const OutputFile trial(wanted.path, wanted.formats);
    for (const QString& path : answers_)
        const OutputFile trial(path, {"csv"});
    for (const QString& path : clips_)
        const OutputFile trial(path, clipFormats);
    if (const std::optional<Destination> destination = destinationOf(line))
        report_.emplace(*destination, options_);
}

void Outputs::write(Session& session, bool partial, const Results& results, const RunRequest& request,
                    const Progress& progress) {
    const bool draws = !clips_.empty() || report_ || std::ranges::any_of(files_, [](const Wanted& wanted) {
        return pictureFormats.contains(QFileInfo(wanted.path).suffix().toLower());
    });
    const auto qt = draws ? startQt(Screen::None) : nullptr;

    QStringList failures;
    const auto attempt = [&](const auto& write) {
        try {
            write();
        } catch (const Cancelled&) {
            throw;
        } catch (const std::runtime_error& error) {
            failures << error.what();
        }
    };
    const Run run{session, partial};
    for (const Wanted& wanted : files_)
        attempt([&] {
            OutputFile file(wanted.path, wanted.formats, options_.csv, progress);
            wanted.write(run, file);
        });
    for (const QString& path : answers_)
        attempt([&] {
            OutputFile file(path, {"csv"}, options_.csv);
            writeAnswersCsv(run, results, file);
        });
    if (report_)
        attempt([&] {
            report_->gather(run, request, progress);
            finishReport(line_, *report_);
        });
    for (const QString& path : clips_)
        attempt([&] { writeClip(session, session.simulation().steps(), path, options_, progress); });
    if (!failures.empty())
        throw RunError(failures.join(' ').toStdString());
}

} // namespace warpfield
