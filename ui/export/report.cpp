#include "ui/export/report.h"

#include "engine/formats/json.h"
#include "engine/run/scenes.h"
#include "engine/teaching/hand_in/command.h"
#include "ui/export/figures.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <filesystem>

namespace warpfield {

Report::Report(const QString& folder, const ExportOptions& options)
    : folder_(QDir(folder).absolutePath()), isNew_(!folder_.exists()), options_(options) {
    if (folder.isEmpty())
        refuse("The hand-in folder needs a name.");
    std::error_code error;
    std::filesystem::create_directories(folder_.filesystemPath(), error);
    draft_.emplace(folder_.filePath(".draft-XXXXXX"));
    if (!draft_->isValid())
        refuse(QString("Cannot write into the folder %1: %2.")
                   .arg(folder, error ? QString::fromStdString(error.message()) : draft_->errorString()));
}

Report::~Report() {
    draft_.reset();
    if (isNew_)
        QDir().rmdir(folder_.path()); // This only takes an empty folder.
}

void Report::put(const QString& name, const QByteArray& contents) const {
    OutputFile file(draft_->filePath(name), {QFileInfo(name).suffix()});
    file.device().write(contents);
    file.commit();
}

Settings Report::withOwnFiles(Settings settings) const {
    for (const Parameter& row : parameters(settings)) {
        const QString path = row.value.relocate ? row.value.format(settings) : QString();
        if (path.isEmpty())
            continue;
        static const QRegularExpression ownNames(
            R"(^(field|history|answers|timings|walls|faces|profile)\.csv$)");
        QString name = QFileInfo(path).fileName();
        if (name.contains(ownNames) || QFile::exists(draft_->filePath(name)))
            name.prepend(row.key + '-');
        if (QFile file(path); !file.copy(draft_->filePath(name)))
            throw RunError(QString("Cannot copy %1 into %2: %3.")
                               .arg(name, folder_.path(), file.errorString())
                               .toStdString());
        row.value.relocate(settings, folder_.filePath(name));
    }
    return settings;
}

void Report::gather(const Run& run, std::span<const Probe> probes, const Progress& progress) {
    const Session& session = run.session;
    const Settings settings = withOwnFiles(run.settings());
    saveScene(settings, draft_->filePath("scene.toml"));

    const QString command =
        reproducingCommand(settings, session.processor(), probes, folder_.filePath("scene.toml"));
    Results results = run.results(session.withOwnProbes(probes), progress);
    results.quantities.set({"command", command});
    results.history.reset();
    put("results.json", QJsonDocument(toJson(results)).toJson());
    page_.emplace(run, results, command);

    const auto putCsv = [&](const QString& name, const auto& write) {
        OutputFile file(draft_->filePath(name), {"csv"}, options_.csv, progress);
        write(run, file);
    };
    putCsv("field.csv", writeFieldData);
    putCsv("history.csv", writeHistoryCsv);
    putCsv("answers.csv", [&](const Run&, OutputFile& file) { writeAnswersCsv(run, results, file); });
    putCsv("timings.csv", writeTimingCsv);
    if (settings.type->hasWalls) {
        putCsv("walls.csv", writeWallsCsv);
        putCsv("faces.csv", writeFacesCsv);
    }
    if (hasProfile(settings))
        putCsv("profile.csv", writeProfileCsv);
    writeAttachments(run, draft_->path());

    progress("Drawing the field", qQNaN());
    const QByteArray png = encode(fieldDrawing(run), "png", options_.pixels);
    put("field.png", png);
    put("field.pdf", encode(fieldDrawing(run), "pdf", options_.pixels));
    page_->addPicture("The field", png);
    history_ = historyDrawing(run);
    progress("Drawing the history", qQNaN());
}

void Report::finish() {
    const QByteArray png = encode(history_, "png", options_.pixels);
    put("history.png", png);
    put("history.pdf", encode(history_, "pdf", options_.pixels));
    ReportPage& page = page_.value();
    page.addPicture("The history of the run", png);

    const QDir draft(draft_->path());
    const QStringList files = draft.entryList(QDir::Files | QDir::Hidden);
    put("index.html", page.html(files));
    for (const QString& name : files + QStringList("index.html")) {
        std::error_code error;
        std::filesystem::rename(draft.filePath(name).toStdString(), folder_.filePath(name).toStdString(),
                                error);
        if (error)
            throw RunError("Cannot write " + folder_.filePath(name).toStdString() + ": " + error.message() +
                           '.');
    }
}

} // namespace warpfield
