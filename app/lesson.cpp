#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/progress_bar.h"
#include "app/screen.h"
#include "engine/core/devices.h"
#include "engine/formats/json.h"
#include "engine/run/scenes.h"
#include "engine/teaching/assignment/task_check.h"
#include "engine/teaching/lessons/playthrough.h"
#include "engine/teaching/lessons/prose.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/presenter.h"
#include "ui/main_window.h"

#include <QJsonArray>

namespace warpfield {
namespace {

QString stepText(int index, const LessonStep& step, const Conclusion& conclusion) {
    QString text = QString("\n%1. %2\n").arg(index + 1).arg(step.title);
    for (const QString& prose : {conclusion.text, conclusion.slide, conclusion.question, conclusion.finding})
        text += prose.isEmpty() ? "" : "   " + plainProse(prose).replace('\n', "\n   ") + '\n';
    for (const Bar& bar : conclusion.evidence.bars)
        text += QString("      %1: %2\n").arg(bar.label, bar.text);
    if (!conclusion.recordedOn.isEmpty())
        text += "   The GPU's figures were recorded on " + conclusion.recordedOn + ".\n";
    for (const Verdict& verdict : conclusion.verdicts)
        text += QString("   %1%2: %3 (%4)\n")
                    .arg(verdict.holds     ? "holds"
                         : verdict.binding ? "FAILS"
                                           : "does not hold",
                         verdict.binding ? "" : " (timing, only reported)", verdict.claim, verdict.evidence);
    return text;
}

QJsonObject stepJson(const LessonStep& step, const Conclusion& conclusion) {
    QJsonArray claims;
    for (const Verdict& verdict : conclusion.verdicts)
        claims << QJsonObject{
            {"claim", verdict.claim}, {"holds", verdict.holds}, {"asserted", verdict.binding}};
    return {{"name", step.name},
            {"title", step.title},
            {"finding", conclusion.finding},
            {"recorded_on", conclusion.recordedOn.isEmpty() ? QJsonValue() : conclusion.recordedOn},
            {"figures", toJson(conclusion.figures)},
            {"claims", claims}};
}

void checkLesson(Playthrough& playthrough, bool json) {
    const Lesson& lesson = playthrough.lesson();
    QJsonArray steps;
    QStringList failures;
    if (!json)
        print(lesson.title + '\n');
    for (int index = 0; index < std::ssize(lesson.steps); ++index) {
        const Conclusion conclusion = playthrough.play(index, ProgressBar().progress());
        steps << stepJson(lesson.steps[index], conclusion);
        if (!json)
            print(stepText(index, lesson.steps[index], conclusion));
        for (const Verdict& verdict : conclusion.verdicts)
            if (verdict.binding && !verdict.holds)
                failures << QString("%1: The claim %2 is false: %3.")
                                .arg(verdict.place, verdict.claim, verdict.evidence);
    }
    for (const LessonTask& task : lesson.tasks)
        rehearse(task, ProgressBar().progress());
    if (!json)
        for (const LessonTask& task : lesson.tasks)
            print(QString("\nTask %1%2\n   %3\n")
                      .arg(task.name, task.title == task.name ? "" : ": " + task.title,
                           taskMarkdown(task).trimmed().replace("\n\n", "\n   ")));
    if (json)
        print(QJsonObject{{"title", lesson.title}, {"passed", failures.empty()}, {"steps", steps}});
    if (!failures.empty())
        throw RunError(failures.join('\n').toStdString());
}

} // namespace

void lessonCommand(const QStringList& arguments) {
    // The lesson has the say over every other setting.
    QList<QCommandLineOption> machineFlags;
    for (const char* key : {"device", "threads", "theme", "opengl"})
        machineFlags << QCommandLineOption(key, {}, "VALUE");
    const CommandLine line(arguments, machineFlags + QList{flag::check, flag::json, flag::present},
                           CommandLine::Takes::OwnFlags, 1);
    if (line.words().empty())
        refuse("Name a lesson: " + lessonNames().join(", ") + '.');
    if (line.has(flag::json) && !line.has(flag::check))
        refuse("A lesson prints JSON only with --check.");
    Settings machine;
    for (const QCommandLineOption& flag : machineFlags)
        if (line.has(flag))
            setValue(machine, flag.names().front(), line.values(flag).back());
    Playthrough playthrough(loadLesson(line.words().front()), machine);

    if (line.has(flag::present) && playthrough.lesson().steps.empty())
        refuse("This file has tasks but no steps, so there is nothing to present.");

    note(fallbackNotice(machine.device));
    if (line.has(flag::check))
        return checkLesson(playthrough, line.has(flag::json));
    if (!hasDisplay())
        refuse("There is no display for a window. With --check a lesson needs none.");
    const auto qt = startQt(Screen::Needed);
    const bool onlyTasks = playthrough.lesson().steps.empty();
    MainWindow window(onlyTasks ? playthrough.onThisMachine(loadScene(openingScene))
                                : playthrough.settingsOf(0));
    window.show();
    window.lessonPlayer().start(playthrough.lesson());
    if (line.has(flag::present))
        window.presenter().setPresenting(true);
    QCoreApplication::exec();
}

} // namespace warpfield
