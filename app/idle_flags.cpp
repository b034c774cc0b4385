#include "app/idle_flags.h"

#include "app/console.h"
#include "ui/export/drawing.h"

#include <QDir>

namespace warpfield {
namespace {

/// The files that the line asks for, each with its flag.
std::vector<std::pair<QString, QString>> wantedFiles(const CommandLine& line) {
    std::vector<std::pair<QString, QString>> files;
    for (const QCommandLineOption& option :
         {flag::field, flag::history, flag::bare, flag::walls, flag::faces, flag::profileCsv, flag::answers,
          flag::timings, flag::clip, flag::save, flag::plot, flag::csv})
        for (const QString& path : line.values(option))
            files.emplace_back("--" + option.names().front(), path);
    return files;
}

void noteIdleOutputs(const CommandLine& line) {
    const auto writes = [&](const QStringList& formats) {
        return line.has(flag::report) || std::ranges::any_of(wantedFiles(line), [&](const auto& file) {
                   return formats.contains(QFileInfo(file.second).suffix().toLower());
               });
    };
    const auto tell = [&](const QCommandLineOption& option, bool used, const char* cause) {
        if (line.has(option) && !used)
            note(QString("--%1 has no effect, since %2.").arg(option.names().front(), cause));
    };
    tell(flag::frames, line.has(flag::clip), "there is no --clip");
    tell(flag::pictureSize, writes(pictureFormats + QStringList("gif")), "no picture is written");
    tell(flag::csvStyle, writes({"csv"}) || (line.has(flag::sweep) && !line.has(flag::json)),
         "no CSV is written");
    tell(flag::plotOf, line.has(flag::plot) || line.has(flag::report), "there is no --plot");
    if (const QStringList folders = line.values(flag::report); folders.size() > 1)
        note("--report is given more than once. Only " + folders.back() + " is written.");
}

/// Whether the setting bears on the scene, or on it with any one of the values that are varied.
bool mattersToStudy(const Parameter& row, const Study& study) {
    for (const Axis& axis : study.axes)
        for (const QString& value : axis.values) {
            Settings varied = study.base;
            setValue(varied, axis.key, value);
            if (row.mattersTo(varied))
                return true;
        }
    return row.mattersTo(study.base);
}

} // namespace

void noteIdleFlags(const CommandLine& line, const Study& study) {
    noteIdleOutputs(line);
    const bool savesScene = line.has(flag::save) || line.has(flag::report);
    for (const Parameter& row : parameters(study.base)) {
        if (!line.flagsGiven().contains(row.key))
            continue;
        const bool isSaved = savesScene && (!row.saved || row.saved(study.base));
        if (std::ranges::count(study.axes, row.key, &Axis::key) > 0)
            note(QString("--%1 has no effect, since that setting is varied.").arg(row.key));
        else if (row.group == Group::Window && !isSaved)
            note(QString("--%1 has no effect, since there is no window.").arg(row.key));
        else if (!mattersToStudy(row, study))
            note(QString("--%1 has no effect with the other settings of this scene.").arg(row.key));
    }
}

void refuseSharedFiles(const CommandLine& line) {
    std::map<QString, QString> flags;
    for (const auto& [name, path] : wantedFiles(line))
        if (const auto [other, isNew] =
                flags.emplace(QDir::cleanPath(QFileInfo(path).absoluteFilePath()), name);
            !isNew && other->second != name)
            refuse(QString("%1 and %2 would both write %3. Give each a file of its own.")
                       .arg(other->second, name, path));
}

} // namespace warpfield
