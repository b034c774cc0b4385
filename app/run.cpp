#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/homework.h"
#include "app/idle_flags.h"
#include "app/outputs.h"
#include "app/progress_bar.h"
#include "engine/core/devices.h"
#include "engine/formats/json.h"
#include "engine/run/refinement_report.h"
#include "engine/run/replay.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

/// How long each of the last step and the probes may still take after Ctrl-C.
constexpr double secondsOfGrace = 0.3;

/// Returns whether the run came to its end.
bool runUnlessInterrupted(Session& session, const Interruption& interruption) {
    const Simulation& simulation = session.simulation();
    try {
        withProgress(interruption, [&](const Progress& progress) {
            runUntil(session, unlimitedSteps,
                     [&] { progress(qUtf8Printable(simulation.position()), simulation.progress()); });
        });
    } catch (const Cancelled&) {
        // The results of a whole step are those that a run with that limit would reproduce.
        const Stopwatch watch;
        while (!simulation.finished() && !(session.step(0.1) && simulation.measured()))
            if (watch.seconds() > secondsOfGrace)
                break;
        return false;
    }
    return true;
}

/// If the run is interrupted, before or meanwhile, the probes that cannot be had at once are left out.
Results resultsUnlessInterrupted(Run& run, std::vector<Probe>& probes, const Interruption& interruption) {
    const Stopwatch watch;
    try {
        return withProgress(interruption, [&](const Progress& progress) {
            return run.results(run.session.withOwnProbes(probes), [&](const char* stage, double fraction) {
                if (run.partial && watch.seconds() > secondsOfGrace)
                    throw Cancelled();
                progress(stage, fraction);
            });
        });
    } catch (const Cancelled&) {
        run.partial = true;
    }
    try {
        return run.results(run.session.withOwnProbes(probes), [](const char*, double) { throw Cancelled(); });
    } catch (const Cancelled&) {
        probes.clear();
        Results results = run.results();
        results.warnings.push_back({"partial", "The probes were left out, since they would take too long."});
        return results;
    }
}

/// What came of flag::refine. Whatever stops the finer run must not cost the results of the first.
struct RefinementAttempt {
    std::optional<Refinement> refinement{};
    QString failure{};
};

RefinementAttempt attemptRefinement(const Session& session, const Results& results,
                                    const Interruption& interruption) {
    try {
        return {withProgress(interruption,
                             [&](const Progress& progress) { return refine(session, results, progress); })};
    } catch (const Cancelled&) {
        return {.failure =
                    "The finer run was interrupted. The results are those of the first, which is whole."};
    } catch (const std::exception& error) {
        return {.failure = QString("The spacing could not be halved. ") + error.what()};
    }
}

/// Those of the first run, and then those of the finer one.
std::vector<Warning> warningsOf(const Results& results, const std::optional<Refinement>& refinement) {
    std::vector<Warning> warnings = results.warnings;
    if (refinement)
        for (const Warning& warning : refinement->warnings)
            warnings.push_back({warning.code, "With half the spacing: " + warning.text});
    return warnings;
}

QJsonObject reportJson(const Results& results, const std::optional<Refinement>& refinement) {
    QJsonObject object = toJson(results);
    if (refinement)
        object["refinement"] = toJson(*refinement);
    return object;
}

QString reportText(const Run& run, const Results& results) {
    const Settings& settings = run.session.settings();
    const Simulation& simulation = run.session.simulation();
    QString heading = run.warning();
    for (const Table inputs = run.session.inputsTable(); const QStringList& input : inputs.rows)
        heading += (heading.isEmpty() ? "" : "\n") + input.join(": ");
    return QString("%1: %2\non %3\n%4\n%5checksum %6\n")
        .arg(settings.scene, simulation.caption(),
             describeProcessor(run.session.processor(), settings.threads),
             heading.isEmpty() ? "" : heading + '\n', simulation.report(results),
             results.quantities.text("checksum"));
}

void tellOfBadEnding(const Simulation& simulation, bool json) {
    if (isFailure(simulation.ending()))
        throw RunError(simulation.outcome().toStdString());
    if (simulation.ending() == Ending::Stalled && json)
        note(simulation.outcome());
}

} // namespace

void runCommand(const QStringList& arguments) {
    if (!arguments.filter(QRegularExpression("^--?sweep(=|$)")).empty())
        return studyCommand(arguments);
    if (!arguments.filter(QRegularExpression("^--?race(=|$)")).empty())
        return raceCommand(arguments);
    const CommandLine line = readRunLine(arguments);
    leadRun(line, line.scene("run"), nullptr);
}

CommandLine readRunLine(const QStringList& arguments) {
    return {arguments, QList{flag::json, flag::strict, flag::probe, flag::refine} + Outputs::flags(),
            CommandLine::Takes::SettingsToo, 1};
}

void leadRun(const CommandLine& line, const Settings& settings, const rays::Communicator* ranks) {
    // Whatever can be refused is refused before the work begins.
    std::vector<Probe> probes = line.probes();
    Outputs::check(line, settings);
    if (line.has(flag::refine))
        withHalfSpacing(settings);
    const Interruption interruption(Interruption::Phase::NothingToKeep);
    Session session = withProgress(
        interruption, [&](const Progress& progress) { return Session(settings, progress, ranks); });
    session.requireRunnable();
    for (const Probe& probe : probes)
        session.simulation().checkProbe(probe);
    session.watch(probes);

    interruption.enter(Interruption::Phase::WorkToKeep);
    Outputs outputs(line, settings);
    noteIdleFlags(line, {settings});
    note(fallbackNotice(settings.device));
    Run run{session, !runUnlessInterrupted(session, interruption)};

    const Results results = resultsUnlessInterrupted(run, probes, interruption);
    const auto [refinement, refinementFailure] = line.has(flag::refine) && !run.partial
                                                     ? attemptRefinement(session, results, interruption)
                                                     : RefinementAttempt();
    if (line.has(flag::json))
        print(reportJson(results, refinement));
    else
        print(reportText(run, results) + (refinement ? '\n' + toText(*refinement) : QString()));
    const std::vector<Warning> warnings = warningsOf(results, refinement);
    note(warnings);

    const RunRequest request{probes, refinement};
    withProgress(interruption, [&](const Progress& progress) {
        outputs.write(session, run.partial, results, request, progress);
    });
    tellOfTask(line, {settings}, "run", {claimFigures(results)});
    if (run.partial)
        throw RunError("Interrupted. The results so far were written, and are marked as partial.");
    tellOfBadEnding(session.simulation(), line.has(flag::json));
    if (!refinementFailure.isEmpty())
        throw RunError(refinementFailure.toStdString());
    failIfStrict(line, warnings);
}

} // namespace warpfield
