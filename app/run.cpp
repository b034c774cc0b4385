#include "app/command_line.h"
#include "app/commands.h"
#include "app/progress_bar.h"
#include "engine/devices.h"
#include "engine/scenes.h"
#include "ui/exports.h"

#include <list>

namespace warpfield {
namespace {

std::list<OutputFile> openAll(const QStringList& paths, const QStringList& formats) {
    std::list<OutputFile> files;
    for (const QString& path : paths)
        files.emplace_back(path, formats);
    return files;
}

std::vector<Probe> parseProbes(const QStringList& texts) {
    std::vector<Probe> probes;
    for (const QString& text : texts)
        probes.push_back(naming("probe", [&] { return parsePoint(text); }));
    return probes;
}

Session prepareWithProgress(const Settings& settings) {
    const ProgressBar bar;
    return Session(settings, Monitor([&](const char* stage, double fraction) {
                       bar.show(fraction, stage);
                       return true;
                   }));
}

void runWithProgress(Session& session) {
    const ProgressBar bar;
    const Simulation& simulation = session.simulation();
    while (!simulation.finished()) {
        session.advance({unlimitedSteps, 0.2});
        bar.show(simulation.progress(), simulation.position());
    }
}

} // namespace

void runCommand(const QStringList& arguments) {
    const CommandLine line(arguments, {flag::json, flag::probe, flag::field, flag::history},
                           CommandLine::Takes::SettingsToo, 1);
    if (line.words().empty())
        refuse("Name a scene to run: " + sceneNames().join(", ") + '.');
    const Settings settings = line.over(loadScene(line.words().front()));

    // Whatever can be refused is refused before the work begins.
    const std::vector<Probe> probes = parseProbes(line.values(flag::probe));
    std::list<OutputFile> fields = openAll(line.values(flag::field), exportFormats(settings.kind));
    std::list<OutputFile> histories = openAll(line.values(flag::history), {"csv"});
    Session session = prepareWithProgress(settings);
    for (const Probe& probe : probes)
        session.simulation().checkProbe(probe);

    note(fallbackNotice(settings.device));
    runWithProgress(session);

    if (line.has(flag::json))
        print(session.results(probes));
    else
        print(QString("%1: %2\non %3\n\n%4checksum %5\n")
                  .arg(settings.scene, session.simulation().caption(),
                       describeProcessor(session.processor(), settings.threads),
                       session.simulation().report(probes), session.simulation().checksum()));

    const bool draws =
        std::ranges::any_of(fields, [](const OutputFile& file) { return file.format() == "png"; });
    const auto qt = draws ? startQt(Screen::None) : nullptr;
    for (OutputFile& file : fields)
        exportField(session, file);
    for (OutputFile& file : histories)
        exportHistory(session, file);
}

} // namespace warpfield
