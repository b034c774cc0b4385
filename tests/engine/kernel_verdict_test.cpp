// What the workshop says of a user's kernel: its values, its faults, its limits and its speed.
#include "engine/teaching/lab/launch_grid.h"
#include "engine/teaching/lab/race.h"
#include "engine/teaching/lab/study_table.h"
#include "tests/support/kernel_scenes.h"
#include "tests/support/suite.h"
#include "tests/support/toolchain.h"

namespace warpfield::test::kernel_scenes {

class KernelVerdictTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void findsFaultsThatTheOptimiserHides_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("line");
        QTest::newRow("a sum that starts nowhere")
            << kernelDoing("float sum; for (int k = 0; k < 4; ++k) sum += a[k]; if (i < n) b[i] = sum;")
            << "uninitialised" << 3;
        QTest::newRow("a null pointer") << kernelDoing("float* p = 0; p[i] = 1;") << "out-of-bounds" << 3;
        QTest::newRow("endless recursion")
            << "__device__ int f(int n) { return f(n + 1) + 1; }\n" + kernelDoing("if (i < n) b[i] = f(i);")
            << "endless" << 1;
        QTest::newRow("a race for a constant")
            << kernelDoing(
                   "__shared__ float two; if (threadIdx.x == 0) two = 2; if (i < n) b[i] = two * a[i];")
            << "race" << 3;
        QTest::newRow("an unused read, in the last of many blocks")
            << kernelDoing("const float next = a[i + 1]; b[i] = 2 * a[i];") << "out-of-bounds" << 3;
    }

    void findsFaultsThatTheOptimiserHides() {
        QFETCH(QString, code);
        QFETCH(QString, kind);
        QFETCH(int, line);
        const SharedVerdict verdict = verdictIn(Session(rowScene({{"code", code}, {"size", "640000x1"}})));
        QVERIFY(!verdict->passed);
        const simt::Fault& fault = verdict->sizes.at(0).findings.faults.at(0);
        QCOMPARE(simt::kindName(fault.kind), kind);
        QCOMPARE(fault.line, line);
    }

    void theFastestBlockIsOneThatPasses() {
        StudyTable table;
        table.rows = {{{"passed", false}, {"seconds_per_step", 1.0}},
                      {{"passed", true}, {"seconds_per_step", 3.0}},
                      {{"passed", true}, {"seconds_per_step", 2.0}}};
        QCOMPARE(table.fastest().number("seconds_per_step"), 2.0);
    }

    void takesSoundCodeThatLooksDoubtful_data() {
        QTest::addColumn<QString>("body");
        const QString shared =
            "struct P { float x, unset; char id; }; __shared__ P s[32]; const int t = threadIdx.x; ";
        const QString use = " __syncthreads(); const P q = s[t]; if (i < n) b[i] = q.x * a[i];";
        QTest::newRow("a struct that is stored with a gap") << shared + "P p; p.x = 2; s[t] = p;" + use;
        QTest::newRow("a struct that is loaded with a gap") << shared + "s[t].x = 2;" + use;
        QTest::newRow("a generic lambda")
            << "const auto twice = [](auto x) { return 2 * x; }; if (i < n) b[i] = twice(a[i]);";
    }

    void takesSoundCodeThatLooksDoubtful() {
        QFETCH(QString, body);
        const SharedVerdict verdict = verdictIn(Session(rowScene({{"code", kernelDoing(body)}})));
        QVERIFY2(verdict->passed, qPrintable(verdict->sentence));
    }

    void aRightKernelPassesOnEveryProcessor() {
        for (const Processor processor : test::processors()) {
            const Session session(rowScene({{"device", test::nameOf(processor)}, {"check-sizes", "1; 33"}}));
            const SharedVerdict verdict = verdictIn(session);
            QVERIFY2(verdict->passed, qPrintable(verdict->sentence));
            QCOMPARE(session.simulation().ending(), Ending::Complete);
            QCOMPARE(session.simulation().checksum(), Session(rowScene()).simulation().checksum());
            QCOMPARE(verdict->sizes.size(), 3);
            QCOMPARE(verdict->gpuTimes.has_value(), processor == Processor::Cuda);
            QCOMPARE(test::jsonOf(session)["timed_on"], processor == Processor::Cuda ? "gpu" : "simulator");
            QVERIFY(!verdict->gpuTimes || (verdict->gpuTimes->kernel > 0 && verdict->gpuTimes->solution > 0 &&
                                           verdict->gpuTimes->copy > 0));
            QVERIFY(!verdict->trace.requests.empty());
            QCOMPARE(verdictIn(session), verdict);
        }
    }

    void aWrongValueIsCountedPlacedAndMapped() {
        for (const Processor processor : test::processors()) {
            const Session session(
                rowScene({{"device", test::nameOf(processor)},
                          {"view", "wrong"},
                          {"code", kernelDoing("if (i < n) b[i] = i < 70 ? 2 * a[i] : -1;")}}));
            const SharedVerdict verdict = verdictIn(session);
            const Mismatch& wrong = verdict->sizes.front().mismatches.at(0);
            QCOMPARE(std::tuple(wrong.count, wrong.element, wrong.got), std::tuple(30, 70, -1.0));
            QCOMPARE(session.simulation().ending(), Ending::Failed);
            VERIFY_CONTAINS(verdict->sentence, "b[70]");
            QCOMPARE(verdict->pictured.cellOf(70), QPointF(6, 2));
            QCOMPARE(verdict->pictured.elementAt({6.3, 1.8}), 70);

            Heatmap heatmap;
            session.draw({.pixels = {32, 4}}, heatmap);
            const std::span marks = heatmap.picture.onHost();
            QCOMPARE(std::ranges::count(marks, 1), 30);
            QCOMPARE(std::ranges::find(marks, 1) - marks.begin(), 70);
        }
    }

    void valuesAreHeldToTheAllowance_data() {
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("allowance");
        QTest::addColumn<bool>("passes");
        QTest::newRow("rounded otherwise") << "2.000001f * a[i]"
                                           << "1e-5" << true;
        QTest::newRow("with no allowance") << "2.000001f * a[i]"
                                           << "0" << false;
        QTest::newRow("a thousandth off") << "2.002f * a[i]"
                                          << "1e-5" << false;
        QTest::newRow("NaN") << "sqrtf(-a[i])"
                             << "1" << false;
        QTest::newRow("infinite") << "a[i] * 1e30f * 1e30f"
                                  << "1" << false;
    }

    void valuesAreHeldToTheAllowance() {
        QFETCH(QString, value);
        QFETCH(QString, allowance);
        const Session session(
            rowScene({{"code", kernelDoing("if (i < n) b[i] = " + value + ';')}, {"allowance", allowance}}));
        QTEST(verdictIn(session)->passed, "passes");
    }

    void everyOutputIsComparedAndIntegersExactly() {
        const auto code = [](const char* value) {
            return kernelDoing(QString("if (i == 0) b[0] = 1, c[0] = %1;").arg(value),
                               "float* b, unsigned long long* c, unsigned long long big");
        };
        const Session session(rowScene(
            {{"arguments", "float b[2]; unsigned long long c[1]; uint64_t big = 18446744073709551615"},
             {"solution", code("big")},
             {"code", code("big - 1")}}));
        VERIFY_CONTAINS(verdictIn(session)->sentence,
                        "c[0] is 18446744073709551614 but should be 18446744073709551615");
    }

    void aFailureNamesItsSizeAndThePictureGoesThere() {
        Settings scene =
            rowScene({{"size", "64"}, {"check-sizes", "32; 33"}, {"code", kernelDoing("b[i] = 2 * a[i];")}});
        Session session(scene);
        VERIFY_CONTAINS(verdictIn(session)->sentence, "At size 33x1, an access is out of bounds on line 3.");
        QCOMPARE(session.apply(changed(scene, "inspect-size=2 inspect-block=1")), Effect::View);
        QCOMPARE(verdictIn(session)->pictured.elements, 33);
        QCOMPARE(verdictIn(session)->trace.block, 1);
    }

    void limitsCompareCountersWithTheSolutions() {
        const Session session(rowScene(
            {{"code", kernelDoing("if (i < n) b[i * 9 % n] = 2 * a[i * 9 % n];")},
             {"limits",
              "store_requests == ceil(nx/32); store_sectors <= solution_store_sectors; registers < 256"}}));
        const SharedVerdict verdict = verdictIn(session);
        QVERIFY(verdict->limits[0].met && !verdict->limits[1].met && verdict->limits[2].met);
        QCOMPARE(verdict->limits[1].bound, 13);
        VERIFY_CONTAINS(verdict->sentence, "store_sectors <= solution_store_sectors is missed");
    }

    void codeThatCannotRunIsKeptWithTheLastPicture_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a typo") << kernelDoing("c[i] = 1;") << "code:3:";
        QTest::newRow("too few") << kernelDoing("", "float* b")
                                 << "__global__ void k(const float* a, float* b, int n)";
        QTest::newRow("another type") << kernelDoing("", "const double* a, float* b, int n") << "parameter 1";
        QTest::newRow("a pointer") << kernelDoing("", "const float* a, float* b, int* n") << "parameter 3";
        QTest::newRow("a float") << kernelDoing("", "const float* a, float* b, float n") << "parameter 3";
        QTest::newRow("nothing") << ""
                                 << "no code";
    }

    void codeThatCannotRunIsKeptWithTheLastPicture() {
        QFETCH(QString, code);
        QFETCH(QString, cause);
        Session session(rowScene());
        const float before = kernelFrame(session).heatmap.picture.onHost().front();
        for (const QString& text : {QString("{"), code})
            session.apply(rowScene({{"code", text}}));
        QCOMPARE(verdictIn(session)->source, code);
        QVERIFY(!verdictIn(session)->passed && session.simulation().finished());
        QCOMPARE(kernelFrame(session).heatmap.picture.onHost().front(), before);
        VERIFY_CONTAINS(test::refusalOf([&] { session.requireRunnable(); }), cause);
        session.apply(rowScene());
        QVERIFY(verdictIn(session)->passed);
    }

    void aBadSolutionIsTheScenesError() {
        for (const auto& [body, cause] : {std::pair{"b[i] = ;", "solution:3:"},
                                          {"b[i] = 1;", "fault on line 3"},
                                          {"if (i < n) b[i] = sqrtf(-a[i]);", "NaN"}}) {
            const QString obstacle =
                Session(rowScene({{"solution", kernelDoing(body)}})).simulation().obstacle();
            VERIFY_CONTAINS(obstacle, "scene's solution");
            VERIFY_CONTAINS(obstacle, cause);
        }
    }

    void aLongSimulationCanBeCancelled() {
        Session session(rowScene());
        const Settings endless = rowScene({{"code", kernelDoing("while (a[0] > 0) atomicAdd(b, 1);")}});
        const auto cancel = [](const char* stage, double) {
            if (QString(stage) == "Simulating")
                throw Cancelled();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, session.apply(endless, cancel));
        QVERIFY(verdictIn(session)->passed);
    }

    void anotherCardGivesItsOwnOccupancy() {
        Session session(rowScene());
        QCOMPARE(verdictIn(session)->occupancy.residentWarps, 32);
        QCOMPARE(session.apply(rowScene({{"card", "t4"}})), Effect::View);
        QCOMPARE(verdictIn(session)->occupancy.residentWarps, 16);
        VERIFY_CONTAINS(verdictIn(session)->roofline.title, "T4");
        VERIFY_CONTAINS(launchFacts(kernelFrame(session)).remark, "T4");
    }

    void aCardThatTheCodeDoesNotCompileForIsForgottenWithThatCard() {
        const QString code = QString("#if __CUDA_ARCH__ > 800\n#error too new\n#endif\n") + doublingKernel;
        const auto on = [&](const char* card) { return rowScene({{"code", code}, {"card", card}}); };
        Session session(on("rtx-3060"));
        VERIFY_CONTAINS(verdictIn(session)->obstacle, "RTX 3060");
        VERIFY_CONTAINS(test::refusalOf([&] { session.apply(on("rtx-4060")); }), "RTX 4060");
        QCOMPARE(session.apply(on("t4")), Effect::View);
        QVERIFY(verdictIn(session)->passed);
        QCOMPARE(verdictIn(session)->occupancy.residentWarps, 16);
        QCOMPARE(session.simulation().ending(), Ending::Complete);
    }

    void aRaceSaysThatTheSimulatorIsNoGpu() {
        Race race(rowScene(), "block", {"32", "128"}, {});
        while (!race.finished())
            race.advance(0.1);
        const Standing standing = race.standing({16, 16});
        QVERIFY(standing.identical);
        VERIFY_CONTAINS(standing.caveats, "say nothing of a GPU's");
        VERIFY_CONTAINS(test::refusalOf([] {
                            const Race broken(rowScene({{"code", "{"}}), "block", {"32", "64"}, {});
                        }),
                        "does not compile");
    }

    void theGpuIsSparedHarmfulFaultsAndSurvivesLateOnes() {
        if (!test::hasGpu())
            QSKIP("There is no GPU.");
        Session session(rowScene({{"device", "cuda"}, {"code", kernelDoing("b[i] = 1;")}}));
        QVERIFY(!verdictIn(session)->gpuTimes);
        VERIFY_CONTAINS(verdictIn(session)->gpuRemark, "not run on the GPU");

        session.apply(rowScene({{"device", "cuda"},
                                {"iterations", "50"},
                                {"solution", "none"},
                                {"code", kernelDoing("if (i < n && ++b[i] > 4) b[i + (1LL << 40)] = 0;")}}));
        session.runToEnd();
        VERIFY_CONTAINS(verdictIn(session)->sentence, "The run on the GPU failed.");
        session.apply(rowScene({{"device", "cuda"}}));
        QVERIFY(verdictIn(session)->passed && verdictIn(session)->gpuTimes);
    }

    void aSizeBeyondTheSimulatorSaysWhatWasChecked() {
        if (!test::hasGpu())
            QSKIP("There is no GPU.");
        const QJsonObject results =
            test::resultsOf(rowScene({{"device", "cuda"}, {"size", "40000000"}, {"check-sizes", "33"}}));
        QCOMPARE(results["passed"], true);
        QCOMPARE(test::warningsIn(results), QStringList("partly-checked"));
        QVERIFY(results["counters"]["load_sectors"].isNull());
    }
};

WARPFIELD_SUITE(KernelVerdictTest)

} // namespace warpfield::test::kernel_scenes

#include "kernel_verdict_test.moc"
