#include "app/command_line.h"

#include "engine/core/parameters.h"
#include "engine/run/kinds.h"
#include "engine/run/scenes.h"
#include "kernels/error.h"

#include <QApplication>
#include <QJsonDocument>
#include <QLoggingCategory>

#include <csignal>
#include <iostream>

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
    if (!parser_.parse(QStringList{"warpfield"} + arguments))
        refuse(parser_.errorText() + " See warpfield --help.");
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

Settings CommandLine::scene(const QString& verb) const {
    if (words().empty())
        refuse(QString("Name a scene to %1: %2.").arg(verb, sceneNames().join(", ")));
    return over(loadScene(words().front()));
}

std::vector<Probe> CommandLine::probes() const {
    std::vector<Probe> points;
    std::ranges::transform(values(flag::probe), std::back_inserter(points), parseProbe);
    return points;
}

ExportOptions CommandLine::exportOptions() const {
    ExportOptions options;
    const auto read = [this](const QCommandLineOption& flag, const auto& parse) {
        if (const QString name = flag.names().front(); parser_.optionNames().contains(name))
            naming(name, [&] { parse(parser_.value(flag).trimmed().toLower()); });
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

int exitStatusOf(const std::function<void()>& command) {
    QCoreApplication::setApplicationVersion(WARPFIELD_VERSION);
    std::signal(SIGPIPE,
                SIG_IGN); // A reader that has gone must not cost the files that are still to be written.
    const auto fail = [](const QString& reason, int status) {
        note("warpfield: " + reason);
        return status;
    };
    try {
        command();
        return std::cout ? 0 : fail("Cannot write to standard output.", 1);
    } catch (const InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("Main memory ran out. Choose a smaller size.", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

std::unique_ptr<QCoreApplication> startQt(Screen screen) {
    if (QCoreApplication::instance() != nullptr)
        return nullptr;
    if (screen == Screen::None)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    else if (!hasDisplay())
        refuse("There is no display for a window. warpfield run SCENE needs none.");
    // Qt would warn that XDG_RUNTIME_DIR is unset, as it is under ssh and in containers. We do not use it.
    if (qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR"))
        QLoggingCategory::setFilterRules("default.warning=false");
    const auto restore = qScopeGuard([] { QLoggingCategory::setFilterRules({}); });
    // Qt keeps pointers to these, and gets none of our flags.
    static std::string name = "warpfield";
    static char* program = name.data();
    static int count = 1;
    return std::make_unique<QApplication>(count, &program);
}

void print(const QString& text) {
    std::cout << text.toStdString() << std::flush;
}

void print(const QJsonObject& object) {
    print(QString(QJsonDocument(object).toJson()));
}

void note(std::span<const Warning> warnings) {
    for (const Warning& warning : warnings)
        note(QString("warning (%1): %2").arg(warning.code, warning.text));
}

void failIfStrict(const CommandLine& line, std::span<const Warning> warnings) {
    if (line.has(flag::strict) && !warnings.empty())
        throw RunError("With --strict, a warning is a failure.");
}

void note(const QString& line) {
    if (!line.isEmpty())
        std::cerr << line.toStdString() << '\n';
}

} // namespace warpfield
