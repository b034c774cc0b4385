#include "engine/teaching/hand_in/hand_in.h"

#include "engine/core/text.h"
#include "engine/formats/input_file.h"
#include "engine/formats/output_file.h"
#include "engine/teaching/assignment/lesson_task.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLockFile>

namespace warpfield {
namespace {

constexpr auto listFile = "hand-in.json";

template <typename Entries>
auto entryNamed(Entries& entries, const QString& name) {
    return std::ranges::find_if(
        entries, [&](const auto& entry) { return entry.name.compare(name, Qt::CaseInsensitive) == 0; });
}

template <typename Entry>
void appendWithin(std::size_t most, const char* what, std::vector<Entry>& entries, const Entry& entry) {
    if (entries.size() >= most)
        refuse(QString("A hand-in is limited to %1 %2.").arg(most).arg(what));
    entries.push_back(entry);
}

QJsonObject listJson(const HandIn& handIn) {
    QJsonArray parts;
    for (const auto& [name, kind, title, shortfall] : handIn.parts)
        parts << QJsonObject{{"name", name}, {"kind", kind}, {"title", title}, {"shortfall", shortfall}};
    QJsonArray predictions;
    for (const auto& [lesson, question, choice] : handIn.predictions)
        predictions << QJsonObject{{"lesson", lesson}, {"question", question}, {"choice", choice}};
    QJsonArray answers;
    for (const auto& [name, question, text] : handIn.answers)
        answers << QJsonObject{{"name", name}, {"question", question}, {"text", text}};
    return {{"format", handInFormat},
            {"version", handIn.version},
            {"student", handIn.student},
            {"assignment", handIn.assignment},
            {"parts", parts},
            {"predictions", predictions},
            {"answers", answers}};
}

HandIn listFrom(const QJsonObject& list) {
    HandIn handIn{.assignment = list["assignment"].toString(), .version = list["version"].toString()};
    handIn.sign(list["student"].toString());
    if (!list["parts"].isArray())
        refuse("It lists no parts.");
    for (const QJsonValue part : list["parts"].toArray())
        handIn.keep(HandIn::Part{part["name"].toString(), part["kind"].toString(), part["title"].toString(),
                                 part["shortfall"].toString()});
    for (const QJsonValue guess : list["predictions"].toArray())
        handIn.keep(HandIn::Prediction{guess["lesson"].toString(), guess["question"].toString(),
                                       guess["choice"].toString()});
    for (const QJsonValue answer : list["answers"].toArray())
        handIn.keep(HandIn::Answer{answer["name"].toString(), answer["question"].toString(),
                                   answer["text"].toString()});
    return handIn;
}

} // namespace

const HandIn::Part* HandIn::part(const QString& name) const {
    const auto found = entryNamed(parts, name);
    return found != parts.end() ? &*found : nullptr;
}

const HandIn::Answer* HandIn::answer(const QString& name) const {
    const auto found = entryNamed(answers, name);
    return found != answers.end() ? &*found : nullptr;
}

void HandIn::sign(const QString& name) {
    constexpr int longestName = 200;
    if (name.size() > longestName)
        refuse(QString("A student's name is limited to %1 characters.").arg(longestName));
    student = oneLine(name).trimmed();
}

void HandIn::keep(const Part& part) {
    if (!part.name.isEmpty() && !isPartName(part.name))
        refuse(QString("\"%1\" cannot name a part. Use one word of at most 60 letters, digits, - and _.")
                   .arg(part.name.left(80)));
    if (const auto older = entryNamed(parts, part.name); older != parts.end())
        *older = part;
    else
        appendWithin(100, "parts", parts, part);
}

void HandIn::keep(const Answer& answer) {
    if (answer.text.size() > longestAnswer)
        refuse(QString("An answer is limited to %1 characters.").arg(countText(longestAnswer)));
    const auto older = entryNamed(answers, answer.name);
    const bool empty = answer.text.trimmed().isEmpty();
    if (older != answers.end() && empty)
        answers.erase(older);
    else if (older != answers.end())
        *older = answer;
    else if (!empty)
        appendWithin(100, "answers", answers, answer);
}

void HandIn::keep(const Prediction& prediction) {
    if (std::ranges::count(predictions, prediction) == 0)
        appendWithin(1000, "predictions", predictions, prediction);
}

bool HandIn::needsCover() const {
    return parts.size() != 1 || !parts.front().name.isEmpty() || !predictions.empty() || !answers.empty();
}

Page HandIn::cover() const {
    Page page(assignment.isEmpty() ? "Hand-in" : assignment);
    page.sign(student);
    const auto addAnswer = [&](const Answer& written) {
        if (!written.question.isEmpty())
            page.addParagraph(written.question);
        page.addQuotation(written.text.trimmed());
    };
    for (const auto& [name, kind, title, shortfall] : parts) {
        const QString folder = name.isEmpty() ? name : name + '/';
        page.addHeading(name.isEmpty() ? title : name + ": " + title);
        page.addLink("The page of this " + kind, folder + "index.html",
                     folder + (kind == "run" ? "field" : kind) + ".png");
        if (const Answer* written = answer(name))
            addAnswer(*written);
    }
    for (const Answer& written : answers)
        if (part(written.name) == nullptr) {
            page.addHeading(written.name);
            addAnswer(written);
        }
    Table guesses{"Predictions", {"Lesson", "Question", "Prediction"}, {}};
    for (const auto& [lesson, question, choice] : predictions)
        guesses.rows.push_back({lesson, question, choice});
    page.addTable(guesses);
    return page;
}

HandIn readHandIn(const QDir& folder) {
    const QString path = folder.filePath(listFile);
    if (!QFileInfo(path).exists() && !QFileInfo(path).isSymLink())
        return folder.exists("results.json") || folder.exists("scene.toml")
                   ? HandIn{.parts = {{{}, "run", "The run in this folder"}}}
                   : HandIn();
    const QJsonObject list = readHandInJson(path);
    try {
        return listFrom(list);
    } catch (const InputError& error) {
        refuse(path + " is damaged. " + error.what());
    }
}

HandIn editHandIn(const QDir& folder, const std::function<void(HandIn&)>& edit) {
    QLockFile lock(folder.filePath(".hand-in.lock"));
    if (!folder.mkpath(".") || !lock.lock())
        refuse(QString("Cannot write into the folder %1.").arg(folder.path()));
    HandIn handIn = readHandIn(folder);
    edit(handIn);
    handIn.version = QCoreApplication::applicationVersion();
    writeWholeFile(folder.filePath(listFile), QJsonDocument(listJson(handIn)).toJson());
    if (handIn.needsCover() || folder.exists(coverFile))
        writeWholeFile(folder.filePath(coverFile), handIn.cover().html());
    return handIn;
}

HandIn removePart(const QDir& folder, const QString& name) {
    return editHandIn(folder, [&](HandIn& handIn) {
        const auto part = entryNamed(handIn.parts, name);
        if (name.isEmpty() || part == handIn.parts.end())
            refuse(QString("The hand-in %1 has no part \"%2\".").arg(folder.path(), name));
        const QString path = folder.filePath(part->name);
        if (!(QFileInfo(path).isSymLink() ? QFile::remove(path) : QDir(path).removeRecursively()))
            throw RunError("Cannot delete " + path.toStdString() + '.');
        handIn.parts.erase(part);
    });
}

QJsonObject readHandInJson(const QString& path) {
    QFile file(path);
    openInputFile(file, 64 << 20);
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(file.readAll(), &error);
    if (!document.isObject())
        refuse(QString("%1 is damaged: %2.")
                   .arg(path, document.isNull() ? error.errorString() : "it holds no JSON object"));
    if (const double format = document["format"].toDouble(); format > handInFormat)
        refuse(QString("%1 has format %2, and needs a newer Warpfield: this one reads up to format %3.")
                   .arg(path, exactText(format), QString::number(handInFormat)));
    return document.object();
}

} // namespace warpfield
