#include "engine/teaching/lessons/playthrough.h"

#include "engine/core/devices.h"
#include "engine/run/replay.h"
#include "engine/teaching/lab/kernel_facts.h"
#include "engine/teaching/lab/recording.h"
#include "engine/teaching/lessons/figures.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

const QStringList gpuFigures{"seconds_per_step", "rate",      "registers",       "shared_bytes",
                             "local_bytes",      "occupancy", "occupancy_limit", "copy_ceiling"};

/// Calls `work`. If that refuses, the message says where the passage stands.
template <typename Task>
auto atPassage(const Passage& passage, const Task& work) {
    try {
        return work();
    } catch (const InputError& error) {
        refuse(QString("%1: %2.").arg(passage.place, error.what()));
    }
}

Verdict judge(const Passage& claim, const Quantities& figures, bool binding) {
    return atPassage(claim, [&] {
        const bool truth = holds(claim.text, figures);
        QStringList evidence;
        for (const QString& name : figuresInClaim(claim.text))
            evidence << name + " = " + withFigures('{' + name + '}', figures);
        return Verdict{claim.text, claim.place, evidence.join(", "), truth, binding};
    });
}

} // namespace

Playthrough::Playthrough(Lesson lesson, Settings machine)
    : lesson_(std::move(lesson)), machine_(std::move(machine)) {}

bool Playthrough::usesRecording(int step) const {
    return lesson_.steps[step].needsGpu && chooseProcessor(machine_.device) != Processor::Cuda;
}

Settings Playthrough::settingsOf(int step) const {
    Settings settings = usesRecording(step) ? lesson_.steps[step].withoutGpu : lesson_.steps[step].settings;
    if (settings.device == Device::Auto || usesRecording(step))
        settings.device = machine_.device;
    if (settings.threads == 0)
        settings.threads = machine_.threads;
    settings.theme = machine_.theme;
    settings.openGl = machine_.openGl;
    return settings;
}

bool Playthrough::wants(int step, const QString& figure) const {
    const LessonStep& own = lesson_.steps[step];
    return own.figuresUsed().contains(figure) ||
           std::ranges::any_of(lesson_.steps, [&](const LessonStep& other) {
               return other.figuresUsed().contains(own.name + '.' + figure);
           });
}

Quantities Playthrough::measure(int step, const Session& session, const Progress& progress) const {
    const LessonStep& script = lesson_.steps[step];
    session.requireRunnable();
    const std::vector<Probe> probes = session.withOwnProbes(script.probes);
    for (const Probe& probe : probes)
        session.simulation().checkProbe(probe);
    Quantities figures = occupancyFigures(session.simulation().launchShape());
    const Results results = session.results(probes, progress);
    Quantities found = results.grouped();
    found.merge(results.flattened());
    for (Quantity figure : found) {
        figure.name.replace(QRegularExpression(R"(\W)"), "_");
        figures.set(figure);
    }
    figures.set({"device_name", describeProcessor(session.processor(), session.settings().threads)});

    const Timing timing = session.timing();
    // A small scene times itself, by the median of its runs, which one slow run cannot spoil.
    const bool timesItself = session.settings().type->stepIsWholeRun;
    figures.merge(
        {{"seconds_per_step", timesItself ? session.simulation().seconds() : timing.secondsPerStep, "s"},
         {"rate", timing.rate}});
    if (!usesRecording(step)) {
        if (const auto& copyCeiling = session.settings().type->copyCeiling;
            copyCeiling && wants(step, "copy_ceiling"))
            figures.set({"copy_ceiling", copyCeiling(session.settings(), session.processor())});
        return figures;
    }

    const std::optional<Quantities> recorded = recordedRun(script.settings);
    if (!recorded)
        refuse(script.text.place +
               ": this step needs a GPU, and the recording has no run with its settings.");
    figures.remove("seconds"); // The CPU's, which must not pass for the GPU's.
    for (const QString& name : gpuFigures)
        if (const Quantity* figure = recorded->find(name))
            figures.set(*figure);
        else
            figures.remove(name);
    if (timesItself)
        figures.merge({{"seconds_per_step", recorded->number("seconds"), "s"},
                       {"rate", 1 / recorded->number("seconds")}});
    return figures;
}

Session Playthrough::finishedRun(int step, const Progress& progress) const {
    Session session(settingsOf(step), progress);
    runUntil(session, unlimitedSteps, [&] {
        progress(qUtf8Printable(QString("Running step %1").arg(step + 1)), session.simulation().progress());
    });
    return session;
}

Conclusion Playthrough::conclude(int step, const Session& session, const Progress& progress) {
    const LessonStep& script = lesson_.steps[step];
    Quantities figures = figures_[step] = measure(step, session, progress);
    Conclusion conclusion{.figures = figures};
    bool recorded = usesRecording(step);
    for (const QString& name : script.figuresUsed()) {
        const QString owner = name.section('.', 0, 0);
        if (owner == name)
            continue;
        const int earlier = lesson_.indexOf(owner);
        if (!figures_.contains(earlier))
            figures_.emplace(earlier, measure(earlier, finishedRun(earlier, progress), progress));
        figures.merge(figures_[earlier], owner + '.');
        recorded = recorded || (usesRecording(earlier) && gpuFigures.contains(name.section('.', 1)));
    }

    const auto fill = [&](const Passage& passage) {
        return atPassage(passage, [&] { return withFigures(passage.text, figures); });
    };
    conclusion.text = fill(script.text);
    conclusion.question = fill(script.question);
    conclusion.finding = fill(script.finding);
    conclusion.recordedOn = recorded ? recordedDevice() : QString();
    if (!script.claim.text.isEmpty())
        conclusion.verdicts.push_back(judge(script.claim, figures, true));
    if (!script.timingClaim.text.isEmpty())
        conclusion.verdicts.push_back(
            judge(script.timingClaim, figures, session.processor() == Processor::Cuda));
    return conclusion;
}

Conclusion Playthrough::play(int step, const Progress& progress) {
    return conclude(step, finishedRun(step, progress), progress);
}

} // namespace warpfield
