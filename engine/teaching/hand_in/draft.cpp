#include "engine/teaching/hand_in/draft.h"

#include "engine/formats/output_file.h"
#include "engine/run/scenes.h"
#include "engine/teaching/hand_in/command.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <filesystem>

namespace warpfield {
namespace {

/// The files that a part makes itself.
const QRegularExpression& madeFileName() {
    static const QRegularExpression pattern(
        R"(\A((field|history|answers|timings|walls|faces|profile|sweep|race|plot)\.(csv|png|pdf)|verdict\.txt)\z)");
    return pattern;
}

} // namespace

Draft::Draft(Destination destination)
    : destination_(std::move(destination)), folder_(QDir(destination_.folder).absolutePath()),
      isNew_(!folder_.exists()) {
    if (destination_.folder.isEmpty())
        refuse("The hand-in folder needs a name.");
    HandIn trial = readHandIn(folder_);
    if (const HandIn::Part* older = trial.part(destination_.part)) {
        destination_.part = older->name;
        replaces_ = true;
    }
    trial.sign(destination_.student);
    trial.keep(HandIn::Part{destination_.part});
    place_ = QDir::cleanPath(folder_.filePath(destination_.part));
    if (const QFileInfo there(place_); !destination_.part.isEmpty() && there.exists() && !replaces_ &&
                                       !(there.isDir() && QDir(place_).isEmpty()))
        refuse(
            QString("%1 is there already, and is no part of the hand-in. Choose another name.").arg(place_));

    std::error_code error;
    std::filesystem::create_directories(folder_.filesystemPath(), error);
    files_.emplace(folder_.filePath(".draft-XXXXXX"));
    if (!files_->isValid())
        refuse(QString("Cannot write into the folder %1: %2.")
                   .arg(destination_.folder,
                        error ? QString::fromStdString(error.message()) : files_->errorString()));
}

Draft::~Draft() {
    files_.reset();
    if (isNew_)
        QDir().rmdir(folder_.path()); // This only takes an empty folder.
}

void Draft::copyIn(const QString& path, const QString& name) const {
    if (QFile file(path); !file.copy(files().filePath(name)))
        throw RunError(
            QString("Cannot copy %1 into %2: %3.").arg(path, place_, file.errorString()).toStdString());
}

Settings Draft::withOwnFiles(Settings settings) const {
    for (const Parameter& row : parameters(settings)) {
        const QString path = row.value.relocate ? row.value.format(settings) : QString();
        if (path.isEmpty())
            continue;
        QString name = QFileInfo(path).fileName();
        if (name.contains(madeFileName()) || files().exists(name))
            name.prepend(row.key + '-');
        copyIn(path, name);
        row.value.relocate(settings, QDir(place_).filePath(name));
    }
    return settings;
}

void Draft::keepScene(const Settings& settings, const std::vector<Axis>& axes) const {
    for (const Axis& axis : axes)
        for (const QString& value : axis.values)
            if (const QString name = keptFileName(settings, axis, value);
                !name.isEmpty() && !files().exists(name))
                copyIn(value, name);
    saveScene(withOwnFiles(settings), files().filePath("scene.toml"));
}

Record Draft::keepRun(const Run& run, RunRequest request, CsvStyle style, const Progress& progress) const {
    keepScene(run.settings());
    request.command = reproducingCommand(run.settings(), run.session.processor(), request.probes,
                                         QDir(place_).filePath("scene.toml"));
    return recordRun(run, request, {files(), style}, progress);
}

void Draft::moveFiles(const QStringList& names) const {
    QDir place(place_);
    QFile olderPage(place.filePath("index.html"));
    const QByteArray links = replaces_ && olderPage.open(QIODevice::ReadOnly) ? olderPage.readAll() : "";
    place.mkpath(".");
    for (const QString& name : names) {
        std::error_code error;
        std::filesystem::rename(files().filePath(name).toStdString(), place.filePath(name).toStdString(),
                                error);
        if (error)
            throw RunError("Cannot write " + place.filePath(name).toStdString() + ": " + error.message() +
                           '.');
    }
    // The numbers of the part that was here before must not pass for this one's.
    for (const QString& name : place.entryList(QDir::Files))
        if (!names.contains(name) && name.contains(madeFileName()) &&
            links.contains("href=\"" + name.toUtf8() + '"'))
            place.remove(name);
}

void Draft::commit(Record record, const QString& shortfall) const {
    editHandIn(folder_, [&](HandIn& handIn) {
        if (!destination_.student.isEmpty())
            handIn.sign(destination_.student);
        if (!destination_.assignment.isEmpty())
            handIn.assignment = destination_.assignment;
        handIn.keep(HandIn::Part{destination_.part, record.kind, record.page.title(), shortfall});
        if (!handIn.student.isEmpty())
            record.results["student"] = handIn.student;
        record.page.sign(handIn.student);

        writeWholeFile(files().filePath("results.json"), QJsonDocument(record.results).toJson());
        const QStringList names = files().entryList(QDir::Files | QDir::Hidden);
        record.page.addFiles(names);
        writeWholeFile(files().filePath("index.html"), record.page.html());
        moveFiles(names + QStringList("index.html"));
    });
}

QString keptFileName(const Settings& settings, const Axis& axis, const QString& value) {
    const Binding& binding = parameter(settings, axis.key).value;
    if ((binding.editor != Editor::File && !binding.readsFile) || !isFileName(value) || value == "none")
        return {};
    return QString("%1-%2-%3")
        .arg(axis.key, QString::number(axis.values.indexOf(value) + 1), QFileInfo(value).fileName());
}

} // namespace warpfield
