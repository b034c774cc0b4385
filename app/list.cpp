#include "app/command_line.h"
#include "app/commands.h"
#include "engine/core/parameters.h"
#include "engine/run/scenes.h"
#include "engine/teaching/lessons/lesson.h"

#include <QFileInfo>
#include <QJsonArray>

namespace warpfield {
namespace {

QJsonArray exerciseNames() {
    QJsonArray names;
    for (const Exercise& exercise : exercises())
        names << exercise.name;
    return names;
}

void listEverything(bool json) {
    if (json)
        return print(QJsonObject{{"scenes", QJsonArray::fromStringList(sceneNames())},
                                 {"lessons", QJsonArray::fromStringList(lessonNames())},
                                 {"exercises", exerciseNames()}});
    print(QString("Scenes:\n"));
    for (const QString& name : sceneNames())
        print("  " + name.leftJustified(22) + loadScene(name).title + '\n');
    print(QString("\nLessons:\n"));
    for (const QString& name : lessonNames())
        print("  " + name.leftJustified(18) + loadLesson(name).title + '\n');
    print(QString("\nExercises:\n  warpfield list exercises names the %1 exercises in writing CUDA.\n")
              .arg(exercises().size()));
}

void listExercises(bool json) {
    if (json)
        return print(QJsonObject{{"exercises", exerciseNames()}});
    for (const Exercise& exercise : exercises())
        print("  " + exercise.name.leftJustified(28) + exercise.title + '\n');
    print(QString(
        "\nwarpfield list NAME --starter mine.cu prints the task, and writes the code to start from.\n"));
}

void writeStarter(const QString& code, const QString& path) {
    if (QFileInfo::exists(path))
        refuse(QString("%1 is there already, and may hold your work. Choose another name.").arg(path));
    OutputFile file(path, {"cu"});
    file.device().write(code.toUtf8());
    file.commit();
}

void showExercise(const CommandLine& line) {
    const QString name = line.words().front();
    const Settings scene = loadScene(name);
    if (!offers(scene, "task"))
        refuse(QString("%1 is not an exercise. warpfield list exercises names them.").arg(name));
    const QString path = line.values(flag::starter).value(0);
    if (line.has(flag::starter))
        writeStarter(valueText(scene, "code"), path);

    QStringList hints =
        valueText(scene, "hints").split(parameter(scene, "hints").value.separator, Qt::SkipEmptyParts);
    std::ranges::transform(hints, hints.begin(), [](const QString& hint) { return hint.trimmed(); });
    if (line.has(flag::json))
        return print(QJsonObject{{"title", scene.title},
                                 {"task", valueText(scene, "task")},
                                 {"hints", QJsonArray::fromStringList(hints)},
                                 {"starter", valueText(scene, "code")}});
    print("# " + scene.title + "\n\n" + valueText(scene, "task") + "\n\n");
    if (line.has(flag::withHints))
        for (const QString& hint : hints)
            print("Hint: " + hint + "\n\n");
    print(QString("Check your answer with: warpfield run %1 --code %2\n")
              .arg(name, path.isEmpty() ? "FILE" : path));
}

} // namespace

void listCommand(const QStringList& arguments) {
    const CommandLine line(arguments, {flag::json, flag::starter, flag::withHints},
                           CommandLine::Takes::OwnFlags, 1);
    if (!line.words().empty() && line.words().front() != "exercises")
        showExercise(line);
    else if (line.has(flag::starter) || line.has(flag::withHints))
        refuse("Name the exercise, as in warpfield list exercise-fill --starter mine.cu.");
    else if (line.words().empty())
        listEverything(line.has(flag::json));
    else
        listExercises(line.has(flag::json));
}

} // namespace warpfield
