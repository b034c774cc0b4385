#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "engine/core/parameters.h"
#include "engine/run/scenes.h"
#include "engine/teaching/lessons/course.h"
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

QJsonArray coursesJson() {
    QJsonArray all;
    for (const Course& course : courses()) {
        QJsonArray units;
        for (const CourseUnit& unit : course.units)
            units << QJsonObject{{"lesson", unit.lesson},
                                 {"exercises", QJsonArray::fromStringList(unit.exercises)}};
        all << QJsonObject{{"name", course.name}, {"title", course.title}, {"units", units}};
    }
    return all;
}

void listCourses(bool json) {
    if (json)
        return print(QJsonObject{{"courses", coursesJson()}});
    for (const Course& course : courses()) {
        print(course.title + ":\n");
        for (const CourseUnit& unit : course.units) {
            print("  " + unit.lesson.leftJustified(32) + loadLesson(unit.lesson).title + '\n');
            for (const QString& exercise : unit.exercises)
                print("    " + exercise.leftJustified(32) + loadScene(exercise).title + '\n');
        }
    }
}

void listEverything(bool json) {
    if (json)
        return print(QJsonObject{{"scenes", QJsonArray::fromStringList(sceneNames())},
                                 {"lessons", QJsonArray::fromStringList(lessonNames())},
                                 {"exercises", exerciseNames()},
                                 {"courses", coursesJson()}});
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
    if (!line.words().empty() && !words("exercises courses").contains(line.words().front()))
        showExercise(line);
    else if (line.has(flag::starter) || line.has(flag::withHints))
        refuse("Name the exercise, as in warpfield list exercise-fill --starter mine.cu.");
    else if (line.words().empty())
        listEverything(line.has(flag::json));
    else if (line.words().front() == "courses")
        listCourses(line.has(flag::json));
    else
        listExercises(line.has(flag::json));
}

} // namespace warpfield
