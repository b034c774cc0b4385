#include "app/homework.h"

#include "app/console.h"
#include "app/screen.h"

namespace warpfield {

QList<QCommandLineOption> homeworkFlags() {
    return {flag::report, flag::student, flag::part, flag::assignment};
}

std::optional<Destination> destinationOf(const CommandLine& line) {
    const std::optional<CommandLine::Assigned> assigned = line.assigned();
    if (!line.has(flag::report)) {
        if (line.has(flag::student) || (line.has(flag::part) && !assigned))
            refuse(QString("--%1 belongs to a hand-in. Name its folder with --report DIR.")
                       .arg(line.has(flag::student) ? "student" : "part"));
        return std::nullopt;
    }
    const QString student = line.single(flag::student);
    if (line.has(flag::student) && student.trimmed().isEmpty())
        refuse("--student needs a name.");
    if (line.has(flag::part) && line.single(flag::part).isEmpty())
        refuse("--part needs a name.");
    return Destination{line.values(flag::report).back(),
                       assigned ? assigned->task.name : line.single(flag::part), student,
                       assigned ? assigned->title : QString()};
}

void finishReport(const CommandLine& line, Report& report) {
    const auto qt = startQt(Screen::None);
    const std::optional<CommandLine::Assigned> assigned = line.assigned();
    report.finish(assigned ? std::optional(assigned->task) : std::nullopt);
    if (const Destination to = destinationOf(line).value(); !to.part.isEmpty())
        note(QString("The %1 is the part %2 of %3%4.")
                 .arg(report.attempt().kind, to.part, to.folder,
                      report.replaces() ? ", in the place of the earlier one" : ""));
}

void tellOfTask(const CommandLine& line, const Study& study, const QString& kind,
                const std::vector<Quantities>& figures) {
    if (const std::optional<CommandLine::Assigned> assigned = line.assigned())
        note(progressText(kind, shortfallOf(assigned->task, {kind, study.base.type,
                                                             choicesOf(study.base, study.axes), figures})));
}

} // namespace warpfield
