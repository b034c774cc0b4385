#include "engine/teaching/lab/recording.h"
#include "engine/teaching/lessons/figures.h"
#include "engine/teaching/lessons/playthrough.h"
#include "engine/teaching/lessons/prose.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTemporaryDir>

using namespace warpfield;
using test::runProgram;

namespace {

/// Three lines: one sweep of a 5 × 5 plate, after which the point above the middle of the hot edge is 1/4.
const QByteArray oneSweep =
    "[[step]]\nset = { size = 5, stencil = 5, iterations = 1, report-every = 1 }\ntext = 'a'\n";

test::Outcome check(const QByteArray& lesson, const QString& flags = {}) {
    const QTemporaryDir folder;
    test::writeFile(folder.filePath("l.toml"), lesson);
    return runProgram("lesson l.toml --check " + flags, folder.path());
}

QSet<QString> namesAmong(const QJsonValue& list) {
    const QStringList names = list.toVariant().toStringList();
    return {names.begin(), names.end()};
}

} // namespace

class LessonTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInLessonPassesItsCheck_data() {
        QTest::addColumn<QString>("name");
        const QJsonArray names = runProgram("list --json").json()["lessons"].toArray();
        QCOMPARE(names.size(), 18);
        for (const QJsonValue name : names)
            QTest::newRow(qPrintable(name.toString())) << name.toString();
    }

    void everyBuiltInLessonPassesItsCheck() {
        QFETCH(QString, name);
        const test::Outcome outcome = runProgram("lesson --check " + name);
        VERIFY_DONE(outcome);
        VERIFY_CONTAINS(outcome.out, "holds: ");
        for (const ProsePiece& piece : piecesOf(outcome.out))
            QVERIFY2(piece.kind != ProsePiece::Kind::Words || !piece.text.contains('{'),
                     qPrintable(piece.text));
    }

    void theCoursesHaveEveryLessonAndEveryExercise() {
        const QJsonObject listed = runProgram("list --json").json();
        QSet<QString> taught;
        for (const QJsonValue course : listed["courses"].toArray())
            for (const QJsonValue unit : course["units"].toArray()) {
                taught << unit["lesson"].toString();
                taught += namesAmong(unit["exercises"]);
            }
        QCOMPARE(taught, namesAmong(listed["lessons"]) + namesAmong(listed["exercises"]));
        for (const QString& name : lessonNames().mid(10))
            QVERIFY2(!loadLesson(name).tasks.empty(), qPrintable(name));
    }

    void barsAndCurvesAreThoseOfTheComparedSteps() {
        const QByteArray twoSteps = oneSweep + "name = 'one'\nlabel = 'A'\nbars = '{iterations} done'\n"
                                               "[[step]]\ntext = 'b'\nset.iterations = 3\nlabel = 'B'\n"
                                               "compare = 'one'\nshow = ['bars', 'plot']\n";
        VERIFY_CONTAINS(check(twoSteps).out, "A: 1 done\n      B: 3 done\n");
        VERIFY_CONTAINS(check(twoSteps + "curves = 'speed'").errors, "lacks this step's plot");
    }

    void aFalseClaimFailsTheCheckAndNamesItsLine() {
        const QByteArray probed = oneSweep + "probe = '0.5,0.25'\n";
        QCOMPARE(check(probed + "claim = 'probe1_value == 0.25'").status, 0);
        const test::Outcome outcome = check(probed + "claim = 'probe1_value > 0.25'");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors,
                        "l.toml, line 5: The claim probe1_value > 0.25 is false: probe1_value = 0.250.");
    }

    void aClaimAboutTimingIsAssertedOnlyOnAGpu() {
        const QByteArray lesson = oneSweep + "timing-claim = 'seconds < 0'";
        const test::Outcome outcome = check(lesson, "--device cpu");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "does not hold (timing, only reported)");
        const bool binds = test::hasGpu() && qEnvironmentVariableIsEmpty("WARPFIELD_PRETEND_GPU");
        QCOMPARE(check(lesson).status, binds ? 1 : 0);
    }

    void withoutAGpuItsTimingsAreRecordedAndSaySo() {
        const QJsonValue step = runProgram("lesson graphs --check --json --device cpu").json()["steps"][0];
        VERIFY_CONTAINS(step["recorded_on"].toString(), "NVIDIA");
        QCOMPARE(step["figures"]["seconds_per_step"],
                 recordedRun(loadLesson("graphs").steps[0].settings).value().number("seconds"));
        QVERIFY(check(oneSweep, "--json").json()["steps"][0]["recorded_on"].isNull());
        VERIFY_CONTAINS(check(oneSweep + "gpu = true", "--device cpu").errors, "the recording has no run");
    }

    void aStepRunsTheEarlierStepsThatItNeeds() {
        const QTemporaryDir folder;
        const QByteArray text =
            oneSweep + "name = 'one'\n[[step]]\ntext = 'b'\nset.iterations = 3\n"
                       "finding = '{iterations} after {one.iterations}'\nclaim = 'checksum != one.checksum'";
        Playthrough playthrough(loadLesson(test::writeFile(folder.filePath("l.toml"), text)), {});
        const Conclusion conclusion = playthrough.play(1, [](const QString&, double) {});
        QCOMPARE(conclusion.finding, "3 after 1");
        QVERIFY(conclusion.verdicts.at(0).holds);
    }

    void figuresAreSpelledForReading() {
        const Quantities figures{{"n", 12000}, {"t", 0.00125}, {"a.n", 3}, {"gpu", "{n} %1"}, {"done", true}};
        QCOMPARE(withFigures("{n}, {t | time}, { 1 / a.n }, {t|percent}, {gpu}, {done || n < 0}", figures),
                 "12,000, 1.25 ms, 0.333, 0.125%, {n} %1, 1");
        QCOMPARE(withoutFigures("took {t | time}."), "took ….");
    }

    void aFaultyLessonIsRefusedWithItsLine_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        for (const auto& [line, cause] :
             {std::pair{"clam = 'error < 1'", "nearest is \"claim\""},
              {"claim = 'eror < 1'", "nearest is \"error\""},
              {"claim = 'iterations = 7'", "compare with =="},
              {"claim = 'error'", "not a comparison"},
              {"claim = '1 < 2'", "no figure of the run"},
              {"claim = 'error < 0,5'", "decimal point"},
              {"claim = 'error <'", "cannot be worked out"},
              {"finding = '{later.error}'", "no earlier step"},
              {"point = 'knob'", "no setting \"knob\""},
              {"lab = 'kitchen'", "not one of race"},
              {"code = 'kernels/relax/stencil.h nothing'", "not a file under kernels/"},
              {"scene = 'nothing'", "no scene"},
              {"answer = 'yes'", "not one of the choices"},
              {"choices = ['a', 'b']", "follow a question"},
              {"name = 'two words'", "one word"},
              {"without-gpu = { size = 3 }", "gpu = true"},
              {"probe = 'here'", "not a number"},
              {"show = 'film'", "not one of field"},
              {"show = ['field', 'plot', 'bars']", "one panel, or two"},
              {"show = 'picture'", "needs the key \"picture\""},
              {"show = 'warp'", "a kernel of its own"},
              {"slide = 'a'", "would not be seen"},
              {"picture = 'lost.png'", "lost.png"},
              {"finding = '![a](a.bmp)'", "not a .png"},
              {"finding = '$x^{2$'", "not closed"},
              {"compare = 'later'", "no earlier step"},
              {"bars = 'long'", "needs a figure"},
              {"code = 'lost.cu'", "lost.cu"},
              {"show-first = 'field'", "a question and a show"},
              {"title = ", "expected"}})
            QTest::addRow("%s", line) << line << cause;
    }

    void aFaultyLessonIsRefusedWithItsLine() {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        const QTemporaryDir folder;
        const QString path = test::writeFile(folder.filePath("l.toml"), oneSweep + line.toUtf8() + '\n');
        const QString refusal = test::refusalOf(
            [&] { Playthrough(loadLesson(path), {}).play(0, [](const QString&, double) {}); });
        VERIFY_CONTAINS(refusal, "l.toml, line 4: ");
        VERIFY_CONTAINS(refusal, cause);
    }

    void whatIsNoLessonIsBadInput() {
        VERIFY_CONTAINS(check("format = 2\n" + oneSweep).errors, "newer Warpfield");
        VERIFY_CONTAINS(check("title = 'a'").errors, "has no steps");
        QCOMPARE(runProgram("lesson nothing --check").status, 2);
        QCOMPARE(runProgram("lesson graphs").status, 2); // There is no display.
    }
};

WARPFIELD_SUITE(LessonTest)
#include "lesson_test.moc"
