#include "engine/teaching/lab/presets.h"
#include "kernels/cuda/gpu.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace warpfield;

namespace {

Settings demoOn(Processor processor, const QString& name, const QString& changes) {
    return test::scene(name, changes + " device=" + test::nameOf(processor));
}

} // namespace

class DemosTest : public QObject {
    Q_OBJECT

private slots:
    void everyLaunchModeGivesTheExactAnswer() {
        QRandomGenerator random(5);
        for (int trial = 0; trial < 4; ++trial) {
            const QString block =
                QString(" block=%1x%2").arg(random.bounded(1, 33)).arg(random.bounded(1, 9));
            const int rounds = random.bounded(1, 8);
            const int x = random.bounded(3, 70);
            const int y = random.bounded(3, 70);
            for (const auto& [name, changes, probe, expected] :
                 {std::tuple{"tiny-kernels", QString("launches=%1 size=%2").arg(rounds).arg(x * y),
                             Probe{1.0 * x * y}, 1234},
                  {"three-steps", QString("iterations=%1 size=%2x%3").arg(rounds).arg(x).arg(y),
                   Probe{2, 1.0 * y}, y + 3 * rounds}}) {
                QSet<QString> checksums;
                for (const Processor processor : test::processors()) {
                    Settings settings = demoOn(processor, name, changes + block);
                    for (const QString& mode : openOptions(settings, "launch")) {
                        setValue(settings, "launch", mode);
                        const QJsonObject results = test::resultsOf(settings, {probe});
                        QCOMPARE(results["mismatches"].toInt(-1), 0);
                        QCOMPARE(results["probes"][0]["value"].toInt(), expected);
                        checksums << results["checksum"].toString();
                    }
                }
                QCOMPARE(checksums.size(), 1);
            }
        }
    }

    void aRunOfManyBatchesOnMoreBlocksThanFitIsExact() {
        for (const Processor processor : test::processors()) {
            const char* mode = processor == Processor::Cuda ? "launch=cooperative" : "launch=graph";
            Session session(demoOn(processor, "three-steps", QString("size=1024 iterations=65 ") + mode));
            QVERIFY(!session.step(1));
            QVERIFY(session.step(1));
            QCOMPARE(test::jsonOf(session)["mismatches"].toInt(-1), 0);
        }
    }

    void aBlockBarrierIsWrongAtTheSeamsOfMoreThanOneBlock() {
        for (const Processor processor : test::processors()) {
            const QString broken = "mistake=block-barrier block=32x32 iterations=1 view=difference ";
            QCOMPARE(
                test::resultsOf(demoOn(processor, "three-steps", broken + "size=32"))["mismatches"].toInt(-1),
                0);

            // A GPU needs more blocks than it can hold, or they might keep in step by luck.
            const int size = processor == Processor::Cuda ? 1024 : 128;
            Session session(demoOn(processor, "three-steps", broken + QString("size=%1").arg(size)));
            session.runToEnd();
            QVERIFY(test::jsonOf(session)["mismatches"].toInt() > 0);
            QCOMPARE(test::jsonOf(session)["mistake"], "block-barrier");

            Heatmap map;
            session.draw({.region = Region{1, 1.0 * size, 1, 1.0 * size}, .pixels = {size, size}}, map);
            VERIFY_CONTAINS(map.legend.warning, "Broken on purpose");
            const auto nearSeam = [](int index) {
                return (index + 2) % 32 < 4;
            }; // A round reaches two points far.
            const std::span<const float> difference = map.picture.onHost();
            for (int at = 0; at < size * size; ++at)
                QVERIFY(difference[at] == 0 || nearSeam(at % size) || nearSeam(at / size));
        }
    }

    void eachWayOfMovingTheStructFillsIt() {
        for (const Processor processor : test::processors())
            for (const QString memory : {"deep-copy", "managed", "prefetch"}) {
                const Settings settings = demoOn(processor, "nested-struct", "size=20x11x9 memory=" + memory);
                if (processor == Processor::Cuda && memory == "prefetch" && !cuda::card().movesPages) {
                    VERIFY_CONTAINS(test::refusalOf([&] { test::resultsOf(settings); }), "cannot prefetch");
                    continue;
                }
                const QJsonObject results = test::resultsOf(settings, {{20, 3, 9}});
                QCOMPARE(results["mismatches"].toInt(-1), 0);
                QCOMPARE(results["probes"][0]["qv"].toInt(), 32);
                QCOMPARE(results["probes"][0]["t"].toInt(), 540);
                QVERIFY(results["points_into"] != "host memory");
                const bool moves = processor == Processor::Cuda || memory == "deep-copy";
                VERIFY_NEAR(results["bytes_moved"].toDouble(), moves ? 2 * 2 * 8 * 20 * 11 * 9 : 0, 64);
            }
    }

    void aShallowCopyPointsAtTheHostAndHarmsNothing() {
        for (const Processor processor : test::processors()) {
            Session session(demoOn(processor, "nested-struct", "size=10 memory=shallow-copy"));
            session.runToEnd();
            QCOMPARE(test::jsonOf(session)["points_into"], "host memory");
            QCOMPARE(test::jsonOf(session)["mismatches"].toInt(), 2000);
            session.apply(demoOn(processor, "nested-struct", "size=10"));
            session.runToEnd();
            QCOMPARE(test::jsonOf(session)["mismatches"].toInt(-1), 0);
        }
    }

    void withoutTheGuardTheSpareThreadsWriteIntoThePadding() {
        for (const Processor processor : test::processors())
            for (const auto& [name, changes, strays] :
                 {std::tuple{"tiny-kernels", "launches=3 size=1000", 24},
                  {"tiny-kernels", "launches=3 size=1024", 0},
                  {"nested-struct", "size=10", 2 * (16 * 16 * 16 - 1000)}}) {
                const QJsonObject right = test::resultsOf(demoOn(processor, name, changes));
                const QJsonObject broken =
                    test::resultsOf(demoOn(processor, name, QString("mistake=no-guard ") + changes));
                QCOMPARE(right["stray_writes"].toInt(-1), 0);
                QCOMPARE(broken["stray_writes"].toInt(-1), strays);
                QCOMPARE(broken["checksum"], right["checksum"]);
            }
    }

    void anotherBlockTakesEffectWithoutLosingTheAnswer() {
        Session session(test::scene("tiny-kernels", "launches=2 size=1000 mistake=no-guard"));
        session.runToEnd();
        const QString before = session.simulation().checksum();
        session.apply(test::scene("tiny-kernels", "launches=2 size=1000 mistake=no-guard block=300"));
        QCOMPARE(session.simulation().checksum(), before);
        session.runToEnd();
        QCOMPARE(test::jsonOf(session)["stray_writes"].toInt(), 200);
    }

    void theCursorTellsAValueThatHasNotRunFromOnePastTheEnd() {
        // The 128 threads are shown as 8 rows of 16.
        Session session(test::scene("tiny-kernels", "launches=1 size=100 block=128 view=difference"));
        const auto under = [&](QPointF cursor) {
            Frame frame;
            session.fill({.pixels = {16, 16}, .cursor = cursor}, frame);
            return frame.underCursor;
        };
        QCOMPARE(under({2, 1}), "i = 2   not run yet");
        QCOMPARE(under({16, 8}), "i = 128   past the end");
        session.runToEnd();
        QCOMPARE(under({2, 1}), "i = 2   |difference| = 0");
    }

    void theFieldIsOneRowAPoint() {
        Session session(test::scene("nested-struct", "size=2x2x3"));
        session.runToEnd();
        const QByteArray csv = test::fieldAs(session, "csv");
        QVERIFY(csv.startsWith("i,j,k,qv,t\n1,1,1,3,1\n2,1,1,4,2\n"));
        QVERIFY(csv.endsWith("\n2,2,3,7,12\n"));
    }

    void whatCannotRunIsRefusedWithItsCause() {
        for (const auto& [name, changes, cause] :
             {std::tuple{"tiny-kernels", "launch=graph-loop device=cpu", "needs a GPU"},
              {"tiny-kernels", "mistake=one-seed", "ray scenes"},
              {"nested-struct", "size=1000000", "limited to"},
              {"three-steps", "size=5000", "limited to"},
              {"cube", "launch=cooperative", "grid barrier"}})
            VERIFY_CONTAINS(test::refusalOf([name = name, changes = changes] {
                                Session(test::scene(name, changes)).reset();
                            }),
                            cause);
    }
};

WARPFIELD_SUITE(DemosTest)
#include "demos_test.moc"
