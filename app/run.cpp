#include "app/command_line.h"
#include "app/commands.h"
#include "app/interruption.h"
#include "app/outputs.h"
#include "app/progress_bar.h"
#include "engine/devices.h"
#include "engine/export/replay.h"
#include "engine/scenes.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

std::vector<Probe> parseProbes(const QStringList& texts) {
    std::vector<Probe> probes;
    for (const QString& text : texts)
        probes.push_back(naming("probe", [&] { return parsePoint(text); }));
    return probes;
}

/// Shows the progress of `work`, which Ctrl-C cancels.
template <typename Task>
auto withProgress(const Interruption& interruption, const Task& work) {
    const ProgressBar bar;
    return work([&](const QString& stage, double fraction) {
        if (interruption.take())
            throw Cancelled();
        bar.show(fraction, stage);
    });
}

/// Returns whether the run came to its end.
bool runUnlessInterrupted(Session& session, const Interruption& interruption) {
    const Simulation& simulation = session.simulation();
    try {
        withProgress(interruption, [&](const Progress& progress) {
            runUntil(session, unlimitedSteps,
                     [&] { progress(simulation.position(), simulation.progress()); });
        });
    } catch (const Cancelled&) {
        // The results are those of a whole step, which a run with that limit would reproduce.
        while (!simulation.finished() && !(session.step(0.1) && simulation.measured()))
            if (interruption.take())
                throw;
    }
    return simulation.finished();
}

QString reportText(const Run& run, std::span<const Probe> probes) {
    const Settings& settings = run.session.settings();
    const Simulation& simulation = run.session.simulation();
    const QString warning = run.warning();
    return QString("%1: %2\non %3\n%4\n%5checksum %6\n")
        .arg(settings.scene, simulation.caption(),
             describeProcessor(run.session.processor(), settings.threads),
             warning.isEmpty() ? "" : warning + '\n', simulation.report(probes), simulation.checksum());
}

void tellOfBadEnding(const QJsonObject& results, bool json) {
    const QString ending = results["ending"].toString();
    if (ending == "diverged" || ending == "no-solution")
        throw RunError(results["outcome"].toString().toStdString());
    if (ending == "stalled" && json)
        note(results["outcome"].toString());
}

CommandLine readRunLine(const QStringList& arguments) {
    return {arguments, QList{flag::json, flag::probe} + Outputs::flags(), CommandLine::Takes::SettingsToo, 1};
}

} // namespace

void runCommand(const QStringList& arguments) {
    if (arguments.filter(QRegularExpression("^--?sweep(=|$)")).empty())
        leadRun(arguments, nullptr);
    else
        sweepCommand(arguments);
}

Settings settingsToRun(const QStringList& arguments) {
    const CommandLine line = readRunLine(arguments);
    if (line.words().empty())
        refuse("Name a scene to run: " + sceneNames().join(", ") + '.');
    return line.over(loadScene(line.words().front()));
}

void leadRun(const QStringList& arguments, const rays::Team* team) {
    const CommandLine line = readRunLine(arguments);
    const Settings settings = settingsToRun(arguments);

    // Whatever can be refused is refused before the work begins.
    const std::vector<Probe> probes = parseProbes(line.values(flag::probe));
    const Interruption interruption;
    Outputs outputs(line, settings);
    Session session = withProgress(interruption, [&](const Progress& progress) {
        return Session(settings, monitorFor(progress), team);
    });
    for (const Probe& probe : probes)
        session.simulation().checkProbe(probe);

    note(fallbackNotice(settings.device));
    const Run run{session, !runUnlessInterrupted(session, interruption)};
    const QJsonObject results =
        run.results(line.has(flag::json) ? withOwnProbes(probes, settings) : std::vector<Probe>());
    if (line.has(flag::json))
        print(results);
    else
        print(reportText(run, withOwnProbes(probes, settings)));

    withProgress(interruption,
                 [&](const Progress& progress) { outputs.write(session, run.partial, probes, progress); });
    if (run.partial)
        throw RunError("Interrupted. The results so far were written, and are marked as partial.");
    tellOfBadEnding(results, line.has(flag::json));
}

} // namespace warpfield
