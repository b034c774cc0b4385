#include "engine/teaching/marking/folder_mark.h"

#include "engine/formats/input_file.h"
#include "engine/run/scenes.h"
#include "engine/teaching/hand_in/hand_in.h"
#include "engine/teaching/marking/comparison.h"
#include "engine/teaching/marking/rerun.h"

#include <QCoreApplication>

namespace warpfield {
namespace {

QString yesOrNo(bool truth) {
    return truth ? "yes" : "no";
}

QString columnOf(const LessonTask& task, const char* suffix = "") {
    return "task_" + task.name + suffix;
}

HandIn readMarkedHandIn(const QDir& folder) {
    const Confinement confinement(folder.path());
    HandIn handIn = readHandIn(folder);
    if (handIn.parts.empty() && handIn.answers.empty() && handIn.predictions.empty())
        refuse(
            "There is no hand-in in this folder: it has neither results.json nor a hand-in.json that lists "
            "anything.");
    if (handIn.student.isEmpty() && handIn.part({}) != nullptr)
        try {
            handIn.sign(readHandInJson(folder.filePath("results.json"))["student"].toString());
        } catch (const InputError&) { // It is told when that part is run.
        }
    return handIn;
}

class FolderMark {
public:
    FolderMark(const QDir& folder, const Standard& standard)
        : folder_(folder), standard_(standard), handIn_(readMarkedHandIn(folder)) {}

    Quantities mark(const QDir& scratch, int threads) {
        rerunAll(scratch, threads);
        bool passed = true;
        if (standard_.isAssignment)
            for (const LessonTask& task : standard_.tasks)
                passed = judgeTask(task) && passed;
        else
            passed = standard_.tasks.empty() ? judgeAlone() : judgeAnyPart(standard_.tasks.front());
        remarks_.removeDuplicates();
        warnings_.removeDuplicates();
        cells_.merge({{"reproduced", yesOrNo(reproduced_)},
                      {"passed", yesOrNo(passed && trusted_)},
                      {"note", (notes_ + remarks_).join(' ').remove(folder_.path() + '/')},
                      {"warnings", warnings_.join(' ')},
                      {"parts", qint64{std::ssize(parts_)}},
                      {"numbers", numbers_}});
        return cells_;
    }

private:
    struct Part {
        QString name;
        Rerun rerun;
    };

    static void say(QStringList& sentences, const QString& name, const QString& text) {
        constexpr int longest = 600;
        if (const QString line = oneLine(text).trimmed(); !line.isEmpty())
            sentences << (name.isEmpty() ? "" : name + ": ") +
                             (line.size() > longest ? line.left(longest) + "…" : line);
    }

    /// The folder of a single run answers an assignment that asks for only one.
    [[nodiscard]] const LessonTask* taskOf(const QString& part) const {
        std::vector<const LessonTask*> fitting;
        for (const LessonTask& task : standard_.tasks)
            if (part.isEmpty() ? task.settings && handIn_.part(task.name) == nullptr
                               : task.name.compare(part, Qt::CaseInsensitive) == 0)
                fitting.push_back(&task);
        return fitting.size() == 1 ? fitting.front() : nullptr;
    }

    void rerunAll(const QDir& scratch, int threads) {
        const Confinement confinement(folder_.path());
        for (const HandIn::Part& listed : handIn_.parts) {
            const LessonTask* task = taskOf(listed.name);
            const Rerun rerun = rerunPart(QDir::cleanPath(folder_.filePath(listed.name)), scratch,
                                          task != nullptr ? task->probes : std::vector<Probe>(), threads);
            parts_.push_back({listed.name, rerun});
            numbers_ += rerun.numbers;
            warnings_ << rerun.warnings;
            say(notes_, listed.name, rerun.fault);
            say(remarks_, rerun.scene ? QString() : listed.name, rerun.remark);
            if (rerun.fault.isEmpty())
                continue;
            reproduced_ = false;
            if (rerun.ran && rerun.races)
                say(notes_, listed.name,
                    "Its threads race, so even an honest run need not come out the same.");
            // Where the lecturer has asked for the race, the claim decides.
            trusted_ = trusted_ && rerun.ran && rerun.races && task != nullptr && task->settings &&
                       task->settings->mistake != Mistake::None;
        }
        checkCover();
    }

    void checkCover() {
        const QString path = folder_.filePath(coverFile);
        if (handIn_.version != QCoreApplication::applicationVersion() || !QFile::exists(path))
            return;
        const QJsonObject here{{"device", "cpu"}};
        Comparison comparison(Likeness(here, here, Settings(), 0));
        comparePage(comparison, coverFile, handedInBytes(path), handIn_.cover().html());
        say(notes_, {}, comparison.differences());
        if (!comparison.differences().isEmpty())
            reproduced_ = trusted_ = false;
    }

    /// A sentence on why the part does not do the task. Empty if it does.
    QString shortfall(const LessonTask& task, const Part& part) {
        const Rerun& rerun = part.rerun;
        Attempt attempt = rerun.attempt;
        if (!rerun.scene || !task.settings || !hasCode(*task.settings) || !hasCode(*rerun.scene))
            return shortfallOf(task, attempt);

        const QString code = valueText(*rerun.scene, "code").simplified();
        if (code == valueText(*task.settings, "solution").simplified())
            say(remarks_, part.name, "The code is that of the exercise's solution.");
        cells_.set({"seed", standard_.seed});
        attempt.choices.clear(); // The trial has the lecturer's settings, whatever the student ran.
        try {
            attempt.figures = {tryKernel(task, *rerun.scene, standard_.seed)};
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        const QString text = shortfallOf(task, attempt);
        if (text.isEmpty())
            return {};
        QStringList changed = changedKeys(task, rerun.attempt);
        changed.removeAll("code");
        if (!changed.empty())
            return text + " The student ran it with other settings: " + changed.join(", ") + '.';
        return shortfallOf(task, rerun.attempt).isEmpty() ? "It fails only with a fresh seed. " + text : text;
    }

    bool judgeTask(const LessonTask& task) {
        const auto part =
            std::ranges::find(parts_, &task, [&](const Part& each) { return taskOf(each.name); });
        QStringList wants;
        bool done = true;
        if (task.settings && part == parts_.end()) {
            wants << "Nothing was handed in for it.";
        } else if (task.settings) {
            const Rerun& rerun = part->rerun;
            done = rerun.fault.isEmpty() || (rerun.ran && rerun.races && trusted_);
            if (rerun.ran || rerun.fault.isEmpty())
                wants << shortfall(task, *part);
            QStringList changes;
            for (const QString& key : changedKeys(task, rerun.attempt))
                changes << (key + ' ' + (key == "code" ? "" : rerun.attempt.choices.at(key).asRun().left(40)))
                               .trimmed();
            cells_.set({columnOf(task, "_changes"), oneLine(changes.join("; "))});
        }
        if (!task.question.isEmpty() && handIn_.answer(task.name) == nullptr)
            wants << "The question has no answer.";
        wants.removeAll(QString());
        say(notes_, task.name, wants.join(' '));
        cells_.set({columnOf(task), yesOrNo(done && wants.empty())});
        return done && wants.empty();
    }

    bool judgeAnyPart(const LessonTask& task) {
        // The part that is most likely meant comes first, and its shortfall is the one to tell.
        std::vector<Part> parts = parts_;
        std::erase_if(parts, [](const Part& part) { return !part.rerun.ran; });
        std::ranges::stable_sort(parts, {}, [&](const Part& part) {
            return std::pair(part.rerun.attempt.type != task.settings->type,
                             part.rerun.scene.value().title != task.title);
        });
        QStringList wants;
        for (const Part& part : parts) {
            const QString text = shortfall(task, part);
            if (text.isEmpty())
                return true;
            say(wants, part.name, text);
        }
        if (!wants.empty() || reproduced_)
            notes_ << wants.value(0, "No run was handed in.");
        return false;
    }

    /// A kernel is tried against the built-in exercise that it names, or else against its own scene.
    bool judgeAlone() {
        const qsizetype before = notes_.size();
        const std::vector<Exercise> builtIn = exercises();
        for (const Part& part : parts_) {
            const Rerun& rerun = part.rerun;
            if (!rerun.ran)
                continue;
            if (!hasCode(*rerun.scene) || rerun.attempt.kind != "run") {
                say(notes_, part.name, failureAmong(rerun.attempt.figures));
            } else if (std::ranges::count(builtIn, rerun.sceneName, &Exercise::name) > 0) {
                say(notes_, part.name, shortfall(taskOfScene(loadScene(rerun.sceneName)), part));
            } else {
                say(notes_, part.name, shortfall(taskOfScene(*rerun.scene), part));
                say(remarks_, {}, "The kernel was tried only against the student's own scene.");
            }
        }
        if (reproduced_ && std::ranges::none_of(parts_, [](const Part& part) { return part.rerun.ran; }))
            notes_ << "No run was handed in.";
        return notes_.size() == before;
    }

    QDir folder_;
    const Standard& standard_;
    HandIn handIn_;
    std::vector<Part> parts_;
    bool reproduced_ = true;
    bool trusted_ = true; ///< Every difference has an innocent cause.
    qint64 numbers_ = 0;
    QStringList notes_;   ///< What is wrong.
    QStringList remarks_; ///< What else a marker should know.
    QStringList warnings_;
    Quantities cells_;
};

QDir existingFolder(const QString& path) {
    const QFileInfo info(path);
    if (!info.isDir())
        refuse(info.exists() ? "This is not a folder. An archive must be unpacked first."
                             : "There is no such folder.");
    return info.canonicalFilePath();
}

} // namespace

QStringList markColumns(const Standard& standard) {
    QStringList columns = words("folder student reproduced passed note warnings parts numbers seed");
    for (const LessonTask& task : standard.isAssignment ? standard.tasks : std::vector<LessonTask>()) {
        columns << columnOf(task);
        if (task.settings)
            columns << columnOf(task, "_changes");
        if (!task.question.isEmpty())
            columns << columnOf(task, "_answer");
    }
    return columns << "answers"
                   << "predictions";
}

Quantities writtenCells(const QString& folder, const Standard& standard) {
    const HandIn handIn = readMarkedHandIn(existingFolder(folder));
    Quantities cells{{"student", handIn.student}};
    QStringList others;
    for (const HandIn::Answer& answer : handIn.answers) {
        if (const LessonTask* task = findTask(standard.tasks, answer.name);
            task != nullptr && !task->question.isEmpty())
            cells.set({columnOf(*task, "_answer"), answer.text});
        else
            others << answer.name + ": " + answer.text;
    }
    QStringList predictions;
    for (const HandIn::Prediction& guess : handIn.predictions)
        predictions << guess.question + " → " + guess.choice;
    cells.merge({{"answers", others.join(" | ")}, {"predictions", predictions.join(" | ")}});
    return cells;
}

Quantities markedCells(const QString& folder, const Standard& standard, const QDir& scratch, int threads) {
    return FolderMark(existingFolder(folder), standard).mark(scratch, threads);
}

} // namespace warpfield
