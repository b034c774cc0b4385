// The benchmarks of conduction, on small plates. Counts and memory are checked, and never a time.
#include "tests/support/program.h"
#include "tests/support/sanitizers.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QScopeGuard>

#include <sys/prctl.h>

using namespace warpfield;

namespace {

/// The one whose name matches.
QJsonValue measurementIn(const test::Outcome& outcome, const QString& pattern) {
    for (QJsonValue row : outcome.json().value("benchmarks")[0]["measurements"].toArray())
        if (row["name"].toString().contains(QRegularExpression(pattern)))
            return row;
    return {};
}

} // namespace

class ConductionBenchTest : public QObject {
    Q_OBJECT

private slots:
    void hypreReachesOurFieldOfThePatchwork() {
        const test::Outcome outcome =
            test::runProgram("bench solve --size 65 --device cpu --threads 2 --json");
        VERIFY_DONE(outcome);
        const double cycles = measurementIn(outcome, "^patchwork, multigrid: iterations")["value"].toDouble();
        QVERIFY(cycles >= 3 && cycles <= 25);
        if (!QFileInfo::exists(QCoreApplication::applicationDirPath() + "/warpfield-patchwork"))
            QSKIP("hypre is not installed.");
        QVERIFY(measurementIn(outcome, "distance between")["value"].toDouble(1) < 1e-6);
        const QJsonValue ours = measurementIn(outcome, "^patchwork, multigrid: with set-up");
        const QJsonValue theirs = measurementIn(outcome, "^patchwork, hypre .*: with set-up");
        QCOMPARE(ours["ratio"].toDouble(), theirs["value"].toDouble() / ours["value"].toDouble());
    }

    void stepsAreCountedAndThePeakOfMemoryHoldsAtLeastTheField() {
        const test::Outcome outcome = test::runProgram("bench steps --size 129 --device cpu --json");
        VERIFY_DONE(outcome);
        QVERIFY(measurementIn(outcome, "^steps")["value"].toDouble() > 0);
        if (outcome.out.contains("cannot reset the peak"))
            QSKIP("This system cannot reset the peak of memory.");
        QVERIFY(measurementIn(outcome, "^peak memory")["value"].toDouble() > sizeof(double));
    }

    void aSmallPlateStaysUnder150BytesAPoint() {
        if (test::sanitizerTakesMemory)
            QSKIP("The sanitizer takes memory of its own.");
        // Where the system hands out huge pages, one of them is 32 bytes for each of these points. The
        // program inherits this choice.
        prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
        const auto restore = qScopeGuard([] { prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0); });
        const test::Outcome outcome = test::runProgram(
            "bench steps --size 257 --device cpu --threads 2 --duration 30 --time-step 1 --json");
        VERIFY_DONE(outcome);
        if (outcome.out.contains("cannot reset the peak"))
            QSKIP("This system cannot reset the peak of memory.");
        VERIFY_NEAR(measurementIn(outcome, "^peak memory")["value"].toDouble(), 125, 25);
    }

    void aStrokeIsTimedInItsParts() {
        const test::Outcome outcome = test::runProgram("bench stroke --size 129 --device cpu --json");
        VERIFY_DONE(outcome);
        const auto value = [&](const char* name) { return measurementIn(outcome, name)["value"].toDouble(); };
        VERIFY_NEAR(value("^set-up") + value("^solve") + value("^picture"), value("^from a stroke"), 1e-6);
        QVERIFY(value("^iterations") >= 3 && value("^iterations") <= 25);
        VERIFY_CONTAINS(test::runProgram("bench stroke --size 33 --solver jacobi --iterations 2").errors,
                        "cannot be timed");
    }

    void aSteadyPlateHasNoStepsToTime() {
        const test::Outcome outcome = test::runProgram("bench steps --size 33 --duration 0");
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.errors, "Give it a duration");
    }
};

WARPFIELD_SUITE(ConductionBenchTest)
#include "conduction_bench_test.moc"
