// docs/exercises.md says how the answers in tests/data/exercises state what must come of them.
#include "engine/core/parameters.h"
#include "engine/run/scenes.h"
#include "engine/run/session.h"
#include "engine/simulations/kernel/settings.h"
#include "engine/simulations/kernel/verdict.h"
#include "tests/support/kernel_scenes.h"
#include "tests/support/suite.h"
#include "tests/support/toolchain.h"

#include <QDir>

using namespace warpfield;

namespace {

struct Attempt {
    SharedVerdict verdict;
    QString checksum;
};

Attempt attempt(const QString& exercise, const QString& code, const QString& changes = "device=cpu") {
    Settings settings = changed(loadScene(exercise), changes);
    setValue(settings, "code", code);
    Session session(settings);
    session.runToEnd();
    return {test::kernel_scenes::verdictIn(session), session.simulation().checksum()};
}

KernelSettings exerciseSettings(const QString& exercise) {
    return loadScene(exercise).as<KernelSettings>();
}

QFileInfoList answersTo(const QString& exercise) {
    return QDir(":/data/exercises/" + exercise.section('-', 1)).entryInfoList(QDir::Files);
}

/// The first line of an answer that comes to this verdict, up to the name of a limit's counter.
QString headingFor(const KernelVerdict& verdict) {
    const auto failed = std::ranges::find(verdict.sizes, false, &SizeCheck::passed);
    if (failed != verdict.sizes.end()) {
        const auto& faults = failed->findings.faults;
        return QString(failed == verdict.sizes.begin() ? "// Fails: "
                                                       : "// Fails only at an awkward size: ") +
               (faults.empty() ? "wrong values" : simt::kindName(faults.front().kind));
    }
    const auto missed = std::ranges::find(verdict.limits, false, &LimitCheck::met);
    return missed == verdict.limits.end() ? "// Passes" : "// Fails: " + missed->text.section(' ', 0, 0);
}

} // namespace

class ExercisesTest : public QObject {
    Q_OBJECT

    static void addExercises() {
        QTest::addColumn<QString>("exercise");
        for (const Exercise& exercise : exercises())
            QTest::newRow(qPrintable(exercise.name)) << exercise.name;
    }

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void eachHasATaskHintsLimitsAndAWrongAnswer() {
        QCOMPARE(exercises().size(), 16);
        for (const Exercise& exercise : exercises()) {
            const KernelSettings own = exerciseSettings(exercise.name);
            QVERIFY2(!own.task.isEmpty() && own.hints.size() >= 3 && !own.limits.isEmpty() &&
                         own.checkSizes.size() >= 3,
                     qPrintable(exercise.name));
            QVERIFY2(
                std::ranges::any_of(answersTo(exercise.name),
                                    [](const QFileInfo& answer) {
                                        return test::contentsOf(answer.filePath()).startsWith("// Fails");
                                    }),
                qPrintable(exercise.name));
            for (const QString& line : (own.code.text + own.solution.text).split('\n'))
                QVERIFY2(line.size() <= 70, qPrintable("Too long for a narrow editor: " + line));
        }
    }

    void theStarterRunsAndFails_data() { addExercises(); }

    void theStarterRunsAndFails() {
        QFETCH(QString, exercise);
        const SharedVerdict verdict = attempt(exercise, exerciseSettings(exercise).code.text).verdict;
        QCOMPARE(verdict->obstacle, "");
        QVERIFY(verdict->diagnostics.empty());
        QVERIFY(!verdict->passed);
    }

    void theSolutionPassesWithTheSameBitsOnEachProcessor_data() { addExercises(); }

    void theSolutionPassesWithTheSameBitsOnEachProcessor() {
        QFETCH(QString, exercise);
        QSet<QString> checksums;
        for (const Processor processor : test::processors()) {
            const auto [verdict, checksum] = attempt(exercise, exerciseSettings(exercise).solution.text,
                                                     QString("device=") + test::nameOf(processor));
            QVERIFY2(verdict->passed, qPrintable(verdict->sentence));
            QVERIFY(verdict->diagnostics.empty());
            QCOMPARE(verdict->gpuTimes.has_value(), processor == Processor::Cuda);
            checksums << checksum;
        }
        QCOMPARE(checksums.size(), 1);
    }

    void anotherSeedAsksForOtherValues_data() { addExercises(); }

    void anotherSeedAsksForOtherValues() {
        QFETCH(QString, exercise);
        const QString solution = exerciseSettings(exercise).solution.text;
        QVERIFY(attempt(exercise, solution, "device=cpu iterations=1 seed=1").checksum !=
                attempt(exercise, solution, "device=cpu iterations=1 seed=2").checksum);
    }

    void anotherBlockPassesOrMissesALimit_data() { addExercises(); }

    void anotherBlockPassesOrMissesALimit() {
        QFETCH(QString, exercise);
        for (const QString block : {"50", "96", "1024", "32x4", "7x9"}) {
            const SharedVerdict verdict = attempt(exercise, exerciseSettings(exercise).solution.text,
                                                  "device=cpu iterations=1 block=" + block)
                                              .verdict;
            QVERIFY2(verdict->passed || verdict->sentence.contains("limit"),
                     qPrintable(block + ": " + verdict->sentence));
        }
    }

    void anAnswerFaresAsItsFirstLineSays_data() {
        QTest::addColumn<QString>("exercise");
        QTest::addColumn<QString>("code");
        for (const Exercise& exercise : exercises())
            for (const QFileInfo& answer : answersTo(exercise.name))
                QTest::newRow(qPrintable(exercise.name + '/' + answer.baseName()))
                    << exercise.name << QString(test::contentsOf(answer.filePath()));
    }

    void anAnswerFaresAsItsFirstLineSays() {
        QFETCH(QString, exercise);
        QFETCH(QString, code);
        const SharedVerdict verdict = attempt(exercise, code).verdict;
        const QStringList lines = code.split('\n');
        QCOMPARE(verdict->obstacle, "");
        QCOMPARE(headingFor(*verdict), lines.front());
        QCOMPARE(verdict->passed, lines.front() == "// Passes");

        const auto failed = std::ranges::find(verdict->sizes, false, &SizeCheck::passed);
        if (failed == verdict->sizes.end() || failed->findings.faults.empty())
            return;
        // Either of two threads may be the one that finds a race.
        const simt::Fault& fault = failed->findings.faults.front();
        QVERIFY2(lines.value(fault.line - 1).endsWith("// Here.") ||
                     lines.value(fault.otherLine - 1).endsWith("// Here."),
                 qPrintable(QString("Line %1: %2").arg(fault.line).arg(fault.text.c_str())));
    }
};

WARPFIELD_SUITE(ExercisesTest)
#include "exercises_test.moc"
