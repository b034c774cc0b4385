#include "engine/teaching/lessons/playthrough.h"

#include "engine/core/devices.h"
#include "engine/run/replay.h"
#include "engine/teaching/hand_in/record.h"
#include "engine/teaching/lab/kernel_facts.h"
#include "engine/teaching/lab/recording.h"
#include "engine/teaching/lessons/figures.h"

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
        return Verdict{claim.text, claim.place, figuresText(claim.text, figures, Rounding::ForReading), truth,
                       binding};
    });
}

} // namespace

Playthrough::Playthrough(Lesson lesson, Settings machine)
    : lesson_(std::move(lesson)), machine_(std::move(machine)) {}

bool Playthrough::usesRecording(int step) const {
    const LessonStep& own = lesson_.steps[step];
    if (!own.needsGpu || chooseProcessor(machine_.device) != Processor::Cuda)
        return own.needsGpu;
    // Times of two cards cannot be compared, so a step that this card cannot run takes the others with it.
    const auto isBeyondCard = [](const LessonStep& any) {
        return any.needsGpu && !cardObstacle(any.settings).isEmpty();
    };
    return std::ranges::any_of(lesson_.steps, isBeyondCard) && recordedRun(own.settings);
}

Settings Playthrough::settingsOf(int step) const {
    if (!usesRecording(step))
        return onThisMachine(lesson_.steps[step].settings);
    Settings settings = lesson_.steps[step].withoutGpu;
    settings.device = chooseProcessor(machine_.device) == Processor::Cuda ? Device::Cpu : machine_.device;
    return onThisMachine(settings);
}

Settings Playthrough::onThisMachine(Settings settings) const {
    if (settings.device == Device::Auto)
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
               return other.figuresUsed().contains(own.name + '.' + figure) ||
                      (std::ranges::count(other.stage.compared, step) > 0 &&
                       figuresInProse(other.stage.bars.text).contains(figure));
           });
}

Quantities Playthrough::measure(int step, const Session& session, const Settings& onGpu,
                                const Progress& progress) const {
    const LessonStep& script = lesson_.steps[step];
    session.requireRunnable();
    const std::vector<Probe> probes = session.withOwnProbes(script.probes);
    for (const Probe& probe : probes)
        session.simulation().checkProbe(probe);
    Quantities figures = occupancyFigures(session.simulation().launchShape());
    figures.merge(claimFigures(session.results(probes, progress)));
    figures.set({"device_name", describeProcessor(session.processor(), session.settings().threads)});

    const Timing timing = session.timing();
    // A small scene times itself, by the median of its runs, which one slow run cannot spoil.
    const bool timesItself = session.settings().type->stepIsWholeRun;
    figures.merge(
        {{"seconds_per_step", timesItself ? session.simulation().seconds() : timing.secondsPerStep, "s"},
         {"rate", timing.rate},
         {"rate_unit", timing.rateUnit}});
    if (!usesRecording(step)) {
        if (const auto& copyCeiling = session.settings().type->copyCeiling;
            copyCeiling && wants(step, "copy_ceiling"))
            figures.set({"copy_ceiling", copyCeiling(session.settings(), session.processor())});
        return figures;
    }

    const std::optional<Quantities> recorded = recordedRun(onGpu);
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

void Playthrough::observe(int step, const Session& session, const Progress& progress) {
    Frame frame;
    session.fill({.pixels = {2, 2}, .drawsSpace = true}, frame);
    observed_[step] = {measure(step, session, lesson_.steps[step].settings, progress), plotsOf(frame)};
}

std::set<int> Playthrough::stepsNeededBy(int step) const {
    const LessonStep& script = lesson_.steps[step];
    std::set<int> needed(script.stage.compared.begin(), script.stage.compared.end());
    for (const QString& name : script.figuresUsed())
        if (const int owner = lesson_.indexOf(name.section('.', 0, 0));
            name.contains('.') && owner >= 0 && owner < step)
            needed.insert(owner);
    return needed;
}

Quantities Playthrough::withEarlierFigures(int step, Quantities own) const {
    for (const int earlier : stepsNeededBy(step))
        if (observed_.contains(earlier))
            own.merge(observed_.at(earlier).figures, lesson_.steps[earlier].name + '.');
    return own;
}

Bar Playthrough::barOf(const Passage& passage, const QString& label, const Quantities& figures,
                       int timedStep) const {
    Bar bar = atPassage(passage, [&] {
        return Bar{label, valueOf(firstFigure(passage.text), figures), withFigures(passage.text, figures)};
    });
    if (std::ranges::any_of(figuresInProse(passage.text), [](const QString& name) {
            return name == "seconds" || gpuFigures.contains(name);
        }))
        bar.origin = usesRecording(timedStep) ? originText(recordedDevice(), true)
                                              : originText(figures.text("device_name"), false);
    return bar;
}

Plot Playthrough::plotOf(int step, int observedStep) const {
    const std::vector<Plot>& plots = observed_.at(observedStep).plots;
    if (const std::optional<Plot> plot = chosenPlot(lesson_.steps[step].stage, plots))
        return *plot;
    QStringList offered;
    for (const Plot& plot : plots) {
        QStringList curves;
        for (const Series& series : plot.series)
            curves << series.name;
        if (!curves.empty())
            offered << QString("%1 (%2)").arg(plot.title, curves.join("; "));
    }
    refuse(QString("%1: the run of step %2 lacks this step's plot or one of its curves. It has %3.")
               .arg(lesson_.steps[step].text.place)
               .arg(observedStep + 1)
               .arg(offered.empty() ? "no plot" : offered.join(", ")));
}

Evidence Playthrough::evidence(int step, bool revealed) const {
    const Staging& stage = lesson_.steps[step].stage;
    const bool complete =
        std::ranges::all_of(stepsNeededBy(step), [&](int needed) { return observed_.contains(needed); });
    const auto bar = [&](const Passage& passage, int of) {
        const QString& label = lesson_.steps[of].stage.label;
        if (!observed_.contains(of) || (of == step && !revealed) ||
            (!complete && figuresInProse(passage.text).join("").contains('.')))
            return Bar{label};
        return barOf(passage, label, withEarlierFigures(step, observed_.at(of).figures), of);
    };
    const bool hasBars = stage.shows(Panel::Bars) || (stage.panels.empty() && usesRecording(step));
    Evidence evidence;
    for (const int earlier : stage.compared) {
        if (hasBars)
            evidence.bars.push_back(bar(stage.bars, earlier));
        if (stage.shows(Panel::Plot) && observed_.contains(earlier))
            evidence.earlierPlot =
                besideEarlierCurves(curveOfStep(plotOf(step, earlier), lesson_.steps[earlier].stage.label),
                                    {}, evidence.earlierPlot.series);
    }
    if (hasBars)
        evidence.bars.push_back(bar(stage.bars, step));
    if (revealed && !stage.mark.text.isEmpty())
        evidence.mark = bar(stage.mark, step);
    return evidence;
}

Bar Playthrough::barOfVariation(int step, const Session& session, const Progress& progress) const {
    const Settings planned = settingsOf(step);
    Settings onGpu = lesson_.steps[step].settings;
    if (session.settings().type != planned.type)
        refuse("This is another kind of scene than the step's.");
    QStringList changes;
    for (const Parameter& row : parameters(planned))
        if (const QString value = row.value.format(session.settings());
            row.effect > Effect::View && value != row.value.format(planned)) {
            setValue(onGpu, row.key, value);
            changes << row.label + ' ' + value;
        }
    if (usesRecording(step) && !recordedRun(onGpu))
        refuse(QString("The recording has no run with %1.").arg(changes.join(", ").toLower()));
    const Quantities figures = withEarlierFigures(step, measure(step, session, onGpu, progress));
    return barOf(lesson_.steps[step].stage.bars, oneLine(changes.join(", ")), figures, step);
}

Conclusion Playthrough::conclude(int step, const Session& session, const Progress& progress) {
    const LessonStep& script = lesson_.steps[step];
    observe(step, session, progress);
    for (const int earlier : stepsNeededBy(step))
        if (!observed_.contains(earlier))
            observe(earlier, finishedRun(earlier, progress), progress);
    Conclusion conclusion{.figures = observed_[step].figures, .evidence = evidence(step, true)};
    const Quantities figures = withEarlierFigures(step, conclusion.figures);
    const bool recorded =
        usesRecording(step) || std::ranges::any_of(script.figuresUsed(), [&](const QString& name) {
            return figures.contains(name) && gpuFigures.contains(name.section('.', 1)) &&
                   usesRecording(lesson_.indexOf(name.section('.', 0, 0)));
        });
    if (script.stage.shows(Panel::Plot))
        static_cast<void>(plotOf(step, step));

    const auto fill = [&](const Passage& passage) {
        return atPassage(passage, [&] { return withFigures(passage.text, figures); });
    };
    conclusion.text = fill(script.text);
    conclusion.question = fill(script.question);
    conclusion.finding = fill(script.finding);
    conclusion.slide = fill(script.stage.slide);
    conclusion.recordedOn = recorded ? recordedDevice() : QString();
    if (!script.claim.text.isEmpty())
        conclusion.verdicts.push_back(judge(script.claim, figures, true));
    if (!script.timingClaim.text.isEmpty())
        conclusion.verdicts.push_back(judge(script.timingClaim, figures, isGenuineGpu(session.processor())));
    return conclusion;
}

Conclusion Playthrough::play(int step, const Progress& progress) {
    return conclude(step, finishedRun(step, progress), progress);
}

} // namespace warpfield
