#include "engine/teaching/lessons/lesson.h"

#include "engine/core/devices.h"
#include "engine/core/parameters.h"
#include "engine/core/plane_points.h"
#include "engine/formats/input_file.h"
#include "engine/run/scenes.h"
#include "engine/teaching/assignment/task_check.h"
#include "engine/teaching/assignment/task_reader.h"
#include "engine/teaching/lab/kernel_facts.h"
#include "engine/teaching/lab/tabs.h"
#include "engine/teaching/lessons/code_place.h"
#include "engine/teaching/lessons/figures.h"
#include "engine/teaching/lessons/step_table.h"

#include <QRectF>
#include <QRegularExpression>
#include <QTextStream>

namespace warpfield {
namespace {

/// Their names begin with their place in the course: 01-relaxation.toml.
QFileInfoList builtInLessons() {
    return QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name);
}

class LessonReader {
public:
    explicit LessonReader(const QString& path) : path_(path), file_(path) {}

    Lesson read() {
        const toml::table& root = file_.root();
        const toml::array none;
        const toml::array* steps = root.contains("step") ? root["step"].as_array() : &none;
        file_.checkKeys(root, {"format", "title", "summary", "step", "task"});
        if (steps == &none ? !root.contains("task") : steps == nullptr || !steps->is_array_of_tables())
            refuse(QString("%1 has no steps. Each begins with the line [[step]].").arg(path_));
        constexpr int mostSteps = 200;
        if (steps->size() > mostSteps)
            refuse(QString("%1 has more than the limit of %2 steps.").arg(path_).arg(mostSteps));
        lesson_.title =
            root.contains("title") ? file_.text(root, "title") : QFileInfo(path_).completeBaseName();
        lesson_.summary = file_.text(root, "summary");
        lesson_.folder = QFileInfo(path_).absoluteDir();
        for (const toml::node& step : *steps)
            lesson_.steps.push_back(readStep(*step.as_table()));
        lesson_.tasks = readTasks(file_, path_, settingsSoFar());
        return lesson_;
    }

private:
    /// Those from which the next step, or the first task, starts.
    [[nodiscard]] Settings settingsSoFar() const {
        return lesson_.steps.empty() ? loadScene(openingScene) : lesson_.steps.back().settings;
    }

    void readSettings(const StepTable& table, LessonStep& step) const {
        step.settings = settingsSoFar();
        table.with("scene", [&](const QString& name) {
            step.settings = loadScene(isSceneFile(name) ? QFileInfo(path_).dir().filePath(name) : name);
        });
        table.apply("set", step.settings);
        table.with("gpu", [&](const QString& text) {
            if (text != "on" && text != "off")
                refuse("it is true or false");
            step.needsGpu = text == "on";
        });
        step.withoutGpu = onCpu(step.settings);
        table.apply("without-gpu", step.withoutGpu);
        if (table.has("without-gpu") && !step.needsGpu)
            table.refuseAt("without-gpu", "Only a step with gpu = true has settings without-gpu.");
        table.withEach("probe", [&](const QString& point) { step.probes.push_back(parseProbe(point)); });
    }

    static void readPassages(const StepTable& table, LessonStep& step) {
        step.text = table.prose("text");
        step.question = table.prose("question");
        step.finding = table.prose("finding");
        step.claim = table.claim("claim");
        step.timingClaim = table.claim("timing-claim");
        step.choices = table.list("choices");
        if (step.choices.size() > mostChoices || (!step.choices.empty() && step.question.text.isEmpty()))
            table.refuseAt("choices", "Choices follow a question, and there are at most four.");
        table.with("answer", [&](const QString& text) {
            step.answer = static_cast<int>(step.choices.indexOf(text));
            if (step.answer < 0)
                refuse(QString("\"%1\" is not one of the choices").arg(text));
        });
    }

    /// A file of Warpfield's own, or one beside the lesson.
    void readCode(const QString& place, LessonStep& step) const {
        if (place.startsWith("kernels/")) {
            step.code = findCodePlace(place);
            step.codeText = kernelSource(step.code.section(' ', 0, 0));
            return;
        }
        step.code = place;
        if (place.startsWith("textbook/"))
            step.codeText = kernelSource(place);
        if (!step.codeText.isEmpty())
            return;
        constexpr qint64 mostBytes = 1 << 20;
        QFile file(lesson_.folder.filePath(place));
        openInputFile(file, mostBytes);
        step.codeText = QTextStream(&file).readAll().replace("\r\n", "\n");
    }

    [[nodiscard]] LessonStep readStep(const toml::table& keys) const {
        file_.checkKeys(keys, words("name title text scene set gpu without-gpu probe close-up point lab code "
                                    "question choices answer finding claim timing-claim") +
                                  stagingKeys());
        const StepTable table(path_, file_, keys, lesson_);
        LessonStep step;
        step.title = table.text("title");
        table.with("name", [&](const QString& name) {
            static const QRegularExpression word(R"(\A[A-Za-z]\w*\z)");
            if (!word.match(name).hasMatch() || lesson_.indexOf(name) >= 0)
                refuse("it is one word of letters, digits and _, which no other step has");
            step.name = name;
        });
        readSettings(table, step);
        readPassages(table, step);
        table.with("close-up", [&](const QString& text) {
            const std::vector<QPointF> corners = parsePlanePoints(text);
            const QRectF area = corners.size() == 2 ? QRectF(corners[0], corners[1]).normalized() : QRectF();
            if (area.isEmpty())
                refuse("it is two opposite corners, as in \"0.4,0 0.6,0.2\"");
            step.closeUp = {area.left(), area.right(), area.top(), area.bottom()};
        });
        table.with("point", [&](const QString& key) {
            step.point = lessonPanels.contains(key) ? key : parameter(step.settings, key).key;
        });
        table.with("lab", [&](const QString& tab) {
            if (!labTabs.contains(step.lab = tab))
                refuse(QString("\"%1\" is not one of %2").arg(tab, labTabs.join(", ")));
        });
        table.with("code", [&](const QString& place) { readCode(place, step); });
        step.stage = readStaging(table, step);
        if (table.has("code") && step.stage.panels.empty())
            step.stage.panels = step.stage.firstPanels = {Panel::Code};
        if (table.has("code") && !step.stage.shows(Panel::Code))
            table.refuseAt("code", "This would not be seen. Add \"code\" to the step's show.");
        if (step.text.text.isEmpty())
            file_.refuseAt(keys, "This step has no text.");
        return step;
    }

    QString path_;
    TomlFile file_;
    Lesson lesson_;
};

} // namespace

QStringList LessonStep::figuresUsed() const {
    QStringList names = figuresInClaim(claim.text) + figuresInClaim(timingClaim.text);
    for (const Passage* passage : {&text, &question, &finding, &stage.slide, &stage.mark})
        names << figuresInProse(passage->text) << possibleFiguresInCode(passage->text);
    return stage.shows(Panel::Bars) ? names + figuresInProse(stage.bars.text) : names;
}

QString LessonStep::listing() const {
    const QString source = code.isEmpty() && hasCode(settings) ? valueText(settings, "code") : codeText;
    return source.isEmpty() || source.endsWith('\n') ? source : source + '\n';
}

int Lesson::indexOf(const QString& name) const {
    const auto step = std::ranges::find(steps, name, &LessonStep::name);
    return step == steps.end() || name.isEmpty() ? -1 : static_cast<int>(step - steps.begin());
}

QStringList lessonNames() {
    QStringList names;
    for (const QFileInfo& file : builtInLessons())
        names << file.baseName().section('-', 1);
    return names;
}

Lesson loadLesson(const QString& nameOrPath) {
    if (isSceneFile(nameOrPath))
        return LessonReader(nameOrPath).read();
    const QStringList names = lessonNames();
    const int number = nameOrPath.toInt();
    const qsizetype index = number > 0 ? number - 1 : names.indexOf(nameOrPath.toLower());
    if (index < 0 || index >= names.size())
        refuse(QString("There is no lesson \"%1\". Name a .toml file, or one of %2.")
                   .arg(nameOrPath, names.join(", ")));
    return LessonReader(builtInLessons()[index].filePath()).read();
}

} // namespace warpfield
