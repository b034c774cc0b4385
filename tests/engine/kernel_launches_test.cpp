// A user's kernel that is launched again and again.
#include "tests/support/kernel_scenes.h"
#include "tests/support/suite.h"
#include "tests/support/toolchain.h"

namespace warpfield::test::kernel_scenes {
namespace {

/// A small plate, with the scene's own code for a solution.
Settings smallJacobi(const QString& changes = {}) {
    const Settings scene = test::scene("kernel-jacobi", "device=cpu size=12x9 report-every=5 " + changes);
    return withKernelChanges(scene, {{"solution", valueText(scene, "code")}});
}

} // namespace

class KernelLaunchesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void repeatedLaunchesRelaxThePlateInEveryMode() {
        std::vector<float> plate(12 * 9);
        std::fill(plate.end() - 12, plate.end(), 100.0F);
        double change = 0;
        for (int sweep = 0; sweep < 23; ++sweep) {
            const std::vector<float> u = plate;
            change = 0;
            for (int i = 12; i < 12 * 8; ++i)
                if (i % 12 != 0 && i % 12 != 11) {
                    plate[i] = 0.25F * (u[i - 1] + u[i + 1] + u[i - 12] + u[i + 12]);
                    change = std::max(change, std::abs(double{plate[i]} - u[i]));
                }
        }
        for (const Processor processor : test::processors())
            for (const char* mode : {"sync", "stream", "graph"}) {
                Session session(smallJacobi(QString("iterations=23 tolerance=0 launch=%1 device=%2")
                                                .arg(mode, test::nameOf(processor))));
                session.runToEnd();
                QCOMPARE(session.simulation().ending(), Ending::Complete);
                QCOMPARE(shownNumbers(session), std::vector<double>(plate.begin(), plate.end()));
                QCOMPARE(session.simulation().history().samples().size(), 5);
                QCOMPARE(test::jsonOf(session)["change"].toDouble(), change);
            }
    }

    void stepsResetsAndTolerancesChangeNoResult() {
        for (const Processor processor : test::processors()) {
            const Settings scene = smallJacobi(QString("tolerance=0.1 device=") + test::nameOf(processor));
            Session whole(scene);
            whole.runToEnd();
            QCOMPARE(whole.simulation().ending(), Ending::Converged);

            Session session(changed(scene, "tolerance=1"));
            while (!session.step(1e-6)) {
            }
            QCOMPARE(session.simulation().steps(), 1);
            session.reset();
            session.runToEnd();
            QVERIFY(session.simulation().steps() < whole.simulation().steps());
            QCOMPARE(session.apply(changed(scene, "launch=sync")), Effect::Tune);
            session.runToEnd();
            QCOMPARE(session.simulation().checksum(), whole.simulation().checksum());
        }
    }

    void whatGoesWrongInALaterLaunchIsFound_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("sentence");
        QTest::newRow("a value") << "if (i < n) b[i] += b[i] < 4 ? 1 : 2;"
                                 << "100 of the 100 values";
        QTest::newRow("a fault") << "if (i < n && ++b[i] > 4) b[i + n] = 0;"
                                 << "out of bounds";
    }

    void whatGoesWrongInALaterLaunchIsFound() {
        QFETCH(QString, body);
        QFETCH(QString, sentence);
        Session session(rowScene({{"iterations", "8"},
                                  {"code", kernelDoing(body)},
                                  {"solution", kernelDoing("if (i < n) b[i] += 1;")}}));
        VERIFY_CONTAINS(verdictIn(session)->sentence, "Passed in the first 2 launches");
        session.runToEnd();
        QCOMPARE(session.simulation().ending(), Ending::Failed);
        VERIFY_CONTAINS(verdictIn(session)->sentence, sentence);
    }

    void aRunThatGrowsWithoutBoundFails() {
        Session session(rowScene({{"iterations", "1000"},
                                  {"solution", "none"},
                                  {"code", kernelDoing("if (i < n) b[i] = 1e9f * b[i] + 1;")}}));
        session.runToEnd();
        VERIFY_CONTAINS(session.simulation().outcome(), "no longer finite after 10 launches");
    }
};

WARPFIELD_SUITE(KernelLaunchesTest)

} // namespace warpfield::test::kernel_scenes

#include "kernel_launches_test.moc"
