#include "app/command_line.h"

#include "engine/core/parameters.h"
#include "engine/run/kinds.h"
#include "engine/run/scenes.h"
#include "engine/teaching/assignment/task_check.h"
#include "engine/teaching/lessons/lesson.h"
#include "kernels/error.h"

namespace warpfield {
namespace {

/// One row for each key, although two kinds of scene may each have a row of that key.
std::vector<const Parameter*> distinctSettings() {
    std::vector<const Parameter*> rows;
    for (const SimulationType& type : simulationTypes())
        for (const Parameter& row : type.rows)
            if (std::ranges::find(rows, row.key, &Parameter::key) == rows.end())
                rows.push_back(&row);
    return rows;
}

/// Qt would take the next flag for a value that was left out.
void requireValues(const QStringList& arguments, const QList<QCommandLineOption>& options) {
    QMap<QString, QString> syntax;
    for (const QCommandLineOption& option : options)
        syntax["--" + option.names().front()] = option.valueName();
    for (qsizetype index = 1; index < arguments.size(); ++index) {
        const QString& flag = arguments[index - 1];
        if (!syntax.value(flag).isEmpty() && syntax.contains(arguments[index].section('=', 0, 0)))
            refuse(QString("%1 needs a value: %2.").arg(flag, syntax.value(flag)));
    }
}

/// Where a flag belongs that a command does not take. Empty if there is no such flag.
QString homeOfFlag(const QString& name) {
    const std::vector<std::pair<const char*, const char*>> homes{
        {"field history bare walls faces profile-csv answers timings clip frames save refine",
         "one run of warpfield run, without --sweep or --race"},
        {"strict probe", "warpfield run, without --race"},
        {"sweep race", "warpfield run, which takes either --sweep or --race"},
        {"report picture-size", "warpfield run"},
        {"student part assignment", "warpfield run and warpfield hand-in"},
        {"plot", "warpfield run with --sweep or --race"},
        {"plot-of", "warpfield run with --sweep"},
        {"csv", "warpfield run with --sweep, and to bench and mark; one run writes CSV by --field, --history "
                "or --answers"},
        {"csv-style", "warpfield run without --race, and to mark"},
        {"json", "warpfield run, bench, list, devices and lesson --check"},
        {"check present", "warpfield lesson"},
        {"starter with-hints", "warpfield list EXERCISE"},
        {"answer predict picture remove", "warpfield hand-in"},
        {"against time-limit memory-limit", "warpfield mark"}};
    for (const auto& [names, home] : homes)
        if (warpfield::words(names).contains(name))
            return home;
    return std::ranges::count(distinctSettings(), name, &Parameter::key) > 0
               ? "a scene, in the window or in warpfield run"
               : "";
}

} // namespace

CommandLine::CommandLine(const QStringList& arguments, const QList<QCommandLineOption>& flags, Takes takes,
                         int mostWords) {
    QList<QCommandLineOption> options = flags;
    if (takes == Takes::SettingsToo)
        for (const Parameter* row : distinctSettings())
            options.append({row->key, {}, row->value.syntax});
    requireValues(arguments, options);
    parser_.addOptions(options);
    parser_.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    if (!parser_.parse(QStringList{"warpfield"} + arguments)) {
        const QString stranger = parser_.unknownOptionNames().value(0);
        if (const QString home = homeOfFlag(stranger); !home.isEmpty())
            refuse(QString("--%1 does not go with the rest of this command. It belongs to %2.")
                       .arg(stranger, home));
        refuse(parser_.errorText() + " See warpfield --help.");
    }
    if (words().size() > mostWords)
        refuse(QString("Unexpected argument \"%1\". See warpfield --help.").arg(words()[mostWords]));
}

Settings CommandLine::over(Settings scene) const {
    for (const Parameter* row : distinctSettings())
        if (parser_.isSet(row->key))
            parameter(scene, row->key); // Refuses a setting of another kind of scene.
    // In the table's order, since one setting may undo another: a new mesh brings its own data.
    for (const Parameter& row : parameters(scene)) {
        if (!parser_.isSet(row.key))
            continue;
        const QStringList texts = row.value.syntax.isEmpty() ? QStringList("on") : parser_.values(row.key);
        setValue(scene, row.key, row.value.joinsRepeats ? texts.join(row.value.separator) : texts.back());
    }
    return scene;
}

QString CommandLine::single(const QCommandLineOption& flag) const {
    if (values(flag).size() > 1)
        refuse(QString("--%1 may be given only once.").arg(flag.names().front()));
    return values(flag).value(0);
}

std::optional<CommandLine::Assigned> CommandLine::assigned() const {
    if (!has(flag::assignment))
        return std::nullopt;
    const Lesson lesson = loadAssignment(single(flag::assignment));
    const LessonTask& task = lesson.tasks.size() == 1 && !has(flag::part)
                                 ? lesson.tasks.front()
                                 : taskNamed(lesson.tasks, single(flag::part));
    if (!task.settings)
        refuse(QString("The task %1 asks for no run. Answer it with warpfield hand-in DIR --answer \"%1=…\".")
                   .arg(task.name));
    return Assigned{lesson.title, task};
}

Settings CommandLine::scene(const QString& verb) const {
    if (const std::optional<Assigned> given = assigned(); given && words().empty())
        return over(startOf(given->task));
    if (words().empty())
        refuse(QString("Name a scene to %1: %2.").arg(verb, sceneNames().join(", ")));
    return over(loadScene(words().front()));
}

std::vector<Probe> CommandLine::probes() const {
    const std::optional<Assigned> given = assigned();
    std::vector<Probe> points = given ? given->task.probes : std::vector<Probe>();
    std::ranges::transform(values(flag::probe), std::back_inserter(points), parseProbe);
    return points;
}

ExportOptions CommandLine::exportOptions() const {
    ExportOptions options;
    const auto read = [this](const QCommandLineOption& flag, const auto& parse) {
        if (has(flag))
            naming(flag.names().front(), [&] { parse(parser_.value(flag).trimmed().toLower()); });
    };
    read(flag::pictureSize, [&](const QString& text) { options.pixels = parsePictureSize(text); });
    read(flag::frames,
         [&](const QString& text) { options.frames = static_cast<int>(parseWhole(text, 2, 9999)); });
    read(flag::csvStyle, [&](const QString& text) {
        if (text != "comma" && text != "semicolon")
            refuse(QString("\"%1\" is not one of comma, semicolon").arg(text));
        options.csv = text == "comma" ? CsvStyle::Comma : CsvStyle::Semicolon;
    });
    return options;
}

void failIfStrict(const CommandLine& line, std::span<const Warning> warnings) {
    if (line.has(flag::strict) && !warnings.empty())
        throw RunError("With --strict, a warning is a failure.");
}

} // namespace warpfield
