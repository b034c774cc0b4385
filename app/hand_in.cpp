// warpfield hand-in DIR: writes what is not a run into a hand-in, and lists what that holds.
#include "app/commands.h"
#include "app/console.h"
#include "app/homework.h"
#include "app/screen.h"
#include "engine/teaching/lessons/lesson.h"

#include <QImageReader>
#include <QPainter>

namespace warpfield {
namespace {

/// The two sides of "NAME=TEXT".
std::pair<QString, QString> sidesOfFlag(const QCommandLineOption& flag, const QString& text) {
    if (text.indexOf('=') < 1)
        refuse(
            QString("--%1 takes %2, not \"%3\".").arg(flag.names().front(), flag.valueName(), text.left(80)));
    return {text.section('=', 0, 0).trimmed(), text.section('=', 1)};
}

void writeWords(const CommandLine& line, const std::optional<Lesson>& assignment, HandIn& handIn) {
    if (line.has(flag::student))
        handIn.sign(line.single(flag::student));
    if (assignment)
        handIn.assignment = assignment->title;
    for (const QString& given : line.values(flag::answer)) {
        const auto [name, text] = sidesOfFlag(flag::answer, given);
        const HandIn::Answer* older = handIn.answer(name);
        if (assignment && handIn.part(name) == nullptr)
            taskNamed(assignment->tasks, name); // Refuses a name that no marker would look for.
        const LessonTask* task = assignment ? findTask(assignment->tasks, name) : nullptr;
        handIn.keep(HandIn::Answer{name,
                                   task != nullptr    ? task->question
                                   : older != nullptr ? older->question
                                                      : "",
                                   text});
    }
    for (const QString& given : line.values(flag::predict)) {
        const auto [question, choice] = sidesOfFlag(flag::predict, given);
        handIn.keep(HandIn::Prediction{handIn.assignment, question, choice});
    }
}

Drawing drawingOfFile(const QString& path) {
    QImageReader reader(path);
    const QImage image = reader.read();
    if (image.isNull())
        refuse(QString("Cannot read the picture %1: %2.").arg(path, reader.errorString()));
    return {QFileInfo(path).completeBaseName(), QSizeF(image.size()).scaled(720, 720, Qt::KeepAspectRatio),
            [image](QPainter& painter, QSizeF page) { painter.drawImage(QRectF({}, page), image); }};
}

void keepPicture(const CommandLine& line, const QString& folder) {
    if (line.single(flag::part).isEmpty())
        refuse("Name the picture's part with --part NAME.");
    const auto qt = startQt(Screen::None);
    const Drawing drawing = drawingOfFile(line.single(flag::picture));
    Report report({folder, line.single(flag::part)}, {});
    report.gather(drawing);
    report.finish();
    if (report.replaces())
        note("The picture has taken the place of the earlier part of that name.");
}

QString taskText(const LessonTask& task, const HandIn& handIn) {
    QStringList wanting;
    if (task.settings && handIn.part(task.name) == nullptr)
        wanting << QString("a %1, with --part %2").arg(task.keep.isEmpty() ? "run" : task.keep, task.name);
    if (!task.question.isEmpty() && handIn.answer(task.name) == nullptr)
        wanting << QString("an answer, with --answer \"%1=…\"").arg(task.name);
    QString state = wanting.empty() ? "Handed in." : "Still to hand in: " + wanting.join("; ") + '.';
    if (const HandIn::Part* part = handIn.part(task.name); part != nullptr && !part->shortfall.isEmpty())
        state += ' ' + progressText(part->kind, part->shortfall);
    return QString("\n## %1\n\n%2\n\n%3\n")
        .arg(task.title == task.name ? task.name : task.name + ": " + task.title, taskMarkdown(task), state);
}

QString contentsText(const HandIn& handIn) {
    QString text =
        "Student: " + (handIn.student.isEmpty() ? "not signed; use --student NAME" : handIn.student) + '\n';
    for (const auto& [name, kind, title, shortfall] : handIn.parts)
        text += QString("Part %1: %2, %3\n").arg(name.isEmpty() ? "." : name, kind, oneLine(title));
    for (const HandIn::Answer& answer : handIn.answers)
        text += oneLine("Answer " + answer.name + ": " + answer.text) + '\n';
    for (const HandIn::Prediction& guess : handIn.predictions)
        text += oneLine("Prediction: " + guess.question + " → " + guess.choice) + '\n';
    return text;
}

} // namespace

void handInCommand(const QStringList& arguments) {
    const CommandLine line(arguments,
                           {flag::student, flag::assignment, flag::answer, flag::predict, flag::picture,
                            flag::part, flag::remove},
                           CommandLine::Takes::OwnFlags, 1);
    const QString folder = line.words().value(0);
    if (folder.isEmpty())
        refuse("Name the hand-in's folder, as in warpfield hand-in homework --student \"Ada Lovelace\".");
    if (line.has(flag::part) && !line.has(flag::picture))
        refuse("Here --part names the part of a --picture. A run is kept by warpfield run --report DIR "
               "--part NAME.");
    std::optional<Lesson> assignment;
    if (line.has(flag::assignment))
        assignment = loadAssignment(line.single(flag::assignment));

    // Whatever can be refused is refused before anything is changed.
    HandIn handIn = readHandIn(folder);
    writeWords(line, assignment, handIn);
    for (const QString& name : line.values(flag::remove))
        if (name.isEmpty() || handIn.part(name) == nullptr)
            refuse(QString("The hand-in %1 has no part \"%2\".").arg(folder, name));
    if (line.has(flag::picture))
        keepPicture(line, folder);
    for (const QString& name : line.values(flag::remove))
        removePart(folder, name);
    if (line.has(flag::student) || line.has(flag::answer) || line.has(flag::predict))
        editHandIn(folder, [&](HandIn& kept) { writeWords(line, assignment, kept); });
    else if (!assignment && !QFileInfo(folder).isDir())
        refuse(QString("There is no folder %1. --student NAME begins a hand-in there.").arg(folder));

    handIn = readHandIn(folder);
    print(contentsText(handIn));
    if (!assignment)
        return;
    print("\n# " + assignment->title + '\n');
    for (const LessonTask& task : assignment->tasks)
        print(taskText(task, handIn));
}

} // namespace warpfield
