#include "engine/teaching/assignment/task_check.h"

#include "engine/core/devices.h"
#include "engine/formats/input_file.h"
#include "engine/teaching/hand_in/record.h"
#include "engine/teaching/lessons/figures.h"
#include "engine/teaching/lessons/lesson.h"

#include <QCryptographicHash>

namespace warpfield {
namespace {

QString digestOfFile(const QString& path) {
    QFile file(path);
    openInputFile(file, std::numeric_limits<qint64>::max());
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(&file);
    return hash.result().toHex();
}

QString falseClaimText(const QString& claim, const Quantities& figures) {
    try {
        if (holds(claim, figures))
            return {};
        return QString("The claim %1 is false: %2.")
            .arg(claim, figuresText(claim, figures, Rounding::SevenDigits));
    } catch (const InputError& error) {
        return QString("The claim %1 cannot be tested: %2.").arg(claim, error.what());
    }
}

QString overstepText(const LessonTask& task, const Attempt& attempt) {
    for (const auto& [key, name] : task.freeEntries) {
        const QStringList given = entriesWithout(name, valueText(task.settings.value(), key));
        const auto own = attempt.choices.find(key);
        if (own != attempt.choices.end() &&
            entriesWithout(name, own->second.text + ';' + own->second.swept.join(';')) != given)
            return QString("You may change the %1 of %2, but the rest must stay as it was given: %3.")
                .arg(key, name, given.empty() ? "none" : given.join("; "));
    }
    return {};
}

} // namespace

Choices choicesOf(const Settings& settings, const std::vector<Axis>& varied) {
    // These differ from machine to machine, and leave the answer as it is.
    static const QStringList ofMachine = words("device threads launch");
    Choices choices;
    for (const Parameter& row : parameters(settings)) {
        if (row.effect <= Effect::View || !row.mattersTo(settings) || ofMachine.contains(row.key))
            continue;
        const QString text = row.value.format(settings);
        choices[row.key].text = text.isEmpty()       ? text
                                : row.value.stored   ? row.value.stored(settings)
                                : row.value.relocate ? digestOfFile(text)
                                                     : text;
    }
    for (const Axis& axis : varied)
        if (!ofMachine.contains(axis.key))
            choices[axis.key].swept = axis.values;
    return choices;
}

QStringList changedKeys(const LessonTask& task, const Attempt& attempt) {
    QStringList keys;
    if (task.settings && task.settings->type == attempt.type)
        for (const auto& [key, given] : choicesOf(*task.settings))
            if (const auto own = attempt.choices.find(key);
                own != attempt.choices.end() && own->second.asRun() != given.text)
                keys << key;
    return keys;
}

QString shortfallOf(const LessonTask& task, const Attempt& attempt) {
    if (!task.settings)
        return {};
    if (!task.keep.isEmpty() && task.keep != attempt.kind)
        return QString("The task asks for a %1, and this is a %2.").arg(task.keep, attempt.kind);
    if (attempt.type == nullptr)
        return "The task asks for numbers, and this is a plot.";
    if (attempt.type != task.settings->type)
        return QString("The task is about %1, and this is about %2.")
            .arg(task.settings->type->noun, attempt.type->noun);
    if (task.mayChange || hasCode(*task.settings)) {
        const QStringList free =
            task.mayChange.value_or(QStringList()) + words(hasCode(*task.settings) ? "code entry seed" : "");
        QStringList keys = changedKeys(task, attempt);
        keys.removeIf([&](const QString& key) { return free.contains(key); });
        if (!keys.empty())
            return QString("These settings must stay as they were given: %1.").arg(keys.join(", "));
    }
    if (QString overstep = overstepText(task, attempt); !overstep.isEmpty())
        return overstep;
    // A claim may well be that a run diverges, but a kernel has to pass.
    if (task.claim.isEmpty() || hasCode(*task.settings))
        if (QString failure = failureAmong(attempt.figures); !failure.isEmpty())
            return failure;
    for (const Quantities& figures : attempt.figures)
        if (QString text = task.claim.isEmpty() ? "" : falseClaimText(task.claim, figures); !text.isEmpty())
            return text;
    return {};
}

QString progressText(const QString& kind, const QString& shortfall) {
    return shortfall.isEmpty() ? QString("The %1 does what the task asks.").arg(kind)
                               : "The task is not done yet. " + shortfall;
}

QString taskMarkdown(const LessonTask& task) {
    QStringList paragraphs{task.text};
    if (!task.claim.isEmpty())
        paragraphs << QString("**To pass,** `%1` must hold of %2.")
                          .arg(task.claim, task.keep == "sweep" || task.keep == "race"
                                               ? "each run of your " + task.keep
                                               : "your run");
    QStringList free;
    for (const QString& key : task.mayChange.value_or(QStringList()))
        free << '`' + key + '`' +
                    (task.freeEntries.contains(key) ? " of `" + task.freeEntries.at(key) + '`' : "");
    if (!free.empty())
        paragraphs << "**You may change** only " + free.join(", ") + '.';
    if (!task.question.isEmpty())
        paragraphs << "**Question.** " + task.question;
    paragraphs.removeAll(QString());
    return paragraphs.join("\n\n");
}

QString failureAmong(const std::vector<Quantities>& figures) {
    for (const Quantities& run : figures) {
        if (run.number("passed") == 0)
            return run.text("verdict");
        for (const Ending ending : {Ending::Diverged, Ending::NoSolution})
            if (run.text("ending") == endingName(ending))
                return run.text("outcome");
    }
    return {};
}

bool hasCode(const Settings& settings) {
    return offers(settings, "code");
}

Settings startOf(const LessonTask& task) {
    const Settings& scene = task.settings.value();
    const bool wantsGpu = scene.device == Device::Cuda || needsGpu(scene.launch);
    return wantsGpu && !gpuObstacle().isEmpty() ? onCpu(scene) : scene;
}

Lesson loadAssignment(const QString& nameOrPath) {
    Lesson lesson = loadLesson(nameOrPath.mid(nameOrPath.startsWith(lessonPrefix) ? lessonPrefix.size() : 0));
    if (lesson.tasks.empty())
        refuse(QString("The lesson %1 has no tasks. Each begins with the line [[task]].").arg(nameOrPath));
    return lesson;
}

const LessonTask* findTask(const std::vector<LessonTask>& tasks, const QString& name) {
    const auto task =
        std::ranges::find(tasks, name.toLower(), [](const LessonTask& each) { return each.name.toLower(); });
    return task != tasks.end() ? &*task : nullptr;
}

const LessonTask& taskNamed(const std::vector<LessonTask>& tasks, const QString& name) {
    if (const LessonTask* task = findTask(tasks, name))
        return *task;
    QStringList names;
    std::ranges::transform(tasks, std::back_inserter(names), &LessonTask::name);
    refuse((name.isEmpty() ? "Name the task with --part." : "The assignment has no task \"" + name + "\".") +
           " Its tasks are " + names.join(", ") + '.');
}

void rehearse(const LessonTask& task, const Progress& progress) {
    if (!task.settings)
        return;
    try {
        Session session(onCpu(*task.settings), progress);
        for (const Probe& probe : task.probes)
            session.simulation().checkProbe(probe);
        // A starter need not compile, and then has no figures.
        if (task.claim.isEmpty() || !session.simulation().obstacle().isEmpty())
            return;
        while (!session.simulation().finished() && !session.step(0.1))
            progress("Trying the task", qQNaN());
        QStringList known =
            claimFigures(session.uncheckedResults(session.withOwnProbes(task.probes), progress)).names();
        if (task.keep.isEmpty() || task.keep == "sweep")
            known << words("order spacing");
        for (const QString& name : figuresInClaim(task.claim))
            if (!known.contains(name))
                refuse(QString("The run has no figure \"%1\". The nearest is \"%2\".")
                           .arg(name, nearestWord(name, known)));
    } catch (const InputError& error) {
        refuse(task.place + ": " + error.what());
    }
}

} // namespace warpfield
