// Work that would keep a GPU busy for too long is done in several launches, which must change no bit. The
// card is described as very slow here, so that small problems are split as huge ones are on a real card.
#include "engine/simulations/enclosure/problem.h"
#include "engine/simulations/enclosure/ray_cost.h"
#include "kernels/cuda/gpu.h"
#include "tests/support/enclosures.h"

using namespace warpfield;
using namespace warpfield::test;

class ShortLaunchesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        qputenv("WARPFIELD_PRETEND_GPU", "slow");
        if (!hasGpu())
            QSKIP("needs a GPU");
        VERIFY_CONTAINS(QString::fromStdString(cuda::card().name), "very slow");
    }

    void aPlateInPartsHasTheBitsOfTheCpu_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("changes");
        const auto add = [](const QString& name, const QString& changes) {
            QTest::addRow("%s", qPrintable(name + ' ' + changes)) << name << changes;
        };
        for (const QString name : {"laplace", "capacitor"})
            for (const char* how : {"kernel=simple block=32x4", "kernel=shared block=48x3", "kernel=tiled",
                                    "kernel=tiled precision=double", "launch=cooperative block=32x8",
                                    "launch=graph-loop", "launch=sync"})
                add(name, QString("size=613x547 solver=jacobi iterations=7 ") + how);
        for (const QString stencil : {"5", "9"}) {
            add("capacitor", "size=613x547 solver=sor iterations=3 stencil=" + stencil);
            add("capacitor", "size=257x301 solver=multigrid iterations=3 stencil=" + stencil);
        }
        // A row of these widths ends just before, at and just after the end of a block's turn.
        for (const QString width : {"255", "256", "257"})
            add("capacitor", "solver=sor stencil=9 iterations=3 block=32 size=" + width + "x201");
        for (const QString solver : {"jacobi", "sor", "multigrid"})
            add("lagged-pipe", "iterations=3 solver=" + solver);
    }

    void aPlateInPartsHasTheBitsOfTheCpu() {
        QFETCH(const QString, name);
        QFETCH(const QString, changes);
        const QJsonObject found = resultsOf(scene(name, changes + " device=cuda"));
        const QJsonObject expected = resultsOf(scene(name, changes + " device=cpu launch=stream"));
        for (const char* key : {"checksum", "iterations", "update", "residual"}) {
            QVERIFY2(expected.contains(key), key);
            QCOMPARE(found[key], expected[key]);
        }
    }

    void tilesGiveWayWhereOneSweepIsTooLong() {
        const auto shapeOf = [](const QString& changes) {
            return Session(scene("laplace", "device=cuda " + changes)).simulation().launchShape();
        };
        QCOMPARE(shapeOf("size=600").kernel, "sweepShared");
        QCOMPARE(shapeOf("size=600 launch=cooperative").stepsPerLaunch, 1);
        QVERIFY(shapeOf("size=64 launch=cooperative").stepsPerLaunch > 1);
    }

    void aCooperativeSceneTakesItsRoundsInSeveralLaunches() {
        const QJsonObject results =
            resultsOf(scene("three-steps", "device=cuda size=64 iterations=40 launch=cooperative"));
        QVERIFY(results["launches"].toInt() > 1);
        QCOMPARE(results["mismatches"].toInt(-1), 0);
    }

    void aSmallSceneInPartsIsRight_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("changes");
        QTest::addColumn<int>("passes");
        const auto add = [](const QString& name, const QString& changes, int passes) {
            QTest::addRow("%s", qPrintable(name + ' ' + changes)) << name << changes << passes;
        };
        for (const QString launch : {"sync", "stream", "graph", "graph-loop", "cooperative"}) {
            add("three-steps", "size=613x547 block=24x5 iterations=2 launch=" + launch, 6);
            add("tiny-kernels", "size=300007 block=96 launches=3 launch=" + launch, 3);
        }
        add("tiny-kernels", "size=300007 block=96 launches=3 launch=cooperative mistake=no-guard", 3);
        for (const QString memory : {"deep-copy", "managed"})
            add("nested-struct", "size=50x61x43 memory=" + memory, 1);
    }

    void aSmallSceneInPartsIsRight() {
        QFETCH(const QString, name);
        QFETCH(const QString, changes);
        QFETCH(const int, passes);
        const QJsonObject found = resultsOf(scene(name, changes + " device=cuda"));
        QVERIFY(found["launches"].toInt() >= 2 * passes);
        QCOMPARE(found["launches"].toInt() % passes, 0);
        QCOMPARE(found["mismatches"].toInt(-1), 0);
        QCOMPARE(found["stray_writes"].toInt(-1), changes.contains("no-guard") ? 96 - 300'007 % 96 : 0);
    }

    void aBlockBarrierInPartsIsStillWrong() {
        const QJsonObject found =
            resultsOf(scene("three-steps", "device=cuda size=600 iterations=2 mistake=block-barrier"));
        QVERIFY(found["launches"].toInt() > 2);
        QVERIFY(found["mismatches"].toInt() > 0);
    }

    void raysThatPauseHaveTheBitsOfThoseThatDoNot_data() {
        QTest::addColumn<QString>("changes");
        QTest::newRow("grey") << "absorption=0.5+x temperature=800+400*y*z emissivity=0.3";
        QTest::newRow("thick") << "absorption=0.1 scattering=y<0.5?30:0 at=cells";
        QTest::newRow("mirrors") << "mirror=left;right;front view-factors=on";
        QTest::newRow("equilibrium") << "equilibrium=on absorption=10 heat-release=1e4 wall-temperature=500";
    }

    void raysThatPauseHaveTheBitsOfThoseThatDoNot() {
        QFETCH(const QString, changes);
        const RaySettings settings = cubeWith("size=4 " + changes).as<RaySettings>();
        const RayProblem problem(settings, makeGeometry(settings, {}), {});
        const auto emitters = static_cast<int>(problem.sites.emitters.size());
        for (const Precision precision : {Precision::Single, Precision::Double})
            for (const rays::Generator generator : {rays::Generator::Philox, rays::Generator::Mrg32k3a})
                for (const int threads : {96, 1024}) {
                    const rays::Task task{problem.enclosure,
                                          problem.sites.emitters,
                                          {.precision = precision,
                                           .generator = generator,
                                           .viewFactors = settings.viewFactors}};
                    const auto cast = [&](double pauseAfter) {
                        const auto caster = rays::makeCudaCaster(task, {.block = {threads, 1}});
                        caster->load(rays::Checkpoint::blank(task));
                        caster->cast({3, emitters, 2, 2, 110, pauseAfter});
                        caster->cast({0, 3, 1, 1, 110, pauseAfter});
                        return caster->save();
                    };
                    const rays::Checkpoint expected = cast(0);
                    QVERIFY(std::ranges::count(expected.tallies, 0.0) < std::ssize(expected.tallies));
                    // With the first of these, every warp pauses at every chance.
                    for (const double pauseAfter : {1e-9, 2e-5}) {
                        const rays::Checkpoint found = cast(pauseAfter);
                        QVERIFY(found.tallies == expected.tallies);
                        QVERIFY(found.wallHits == expected.wallHits);
                        QCOMPARE(found.lost, expected.lost);
                        QCOMPARE(found.estimates.back().rays, 110);
                    }
                }
    }

    void raysThatPauseOnTheirWayToASharedTallyLoseOnlyWhatTheMistakeLoses() {
        const RaySettings settings =
            cubeWith("size=3 absorption=0.1 scattering=20 at=cells").as<RaySettings>();
        const RayProblem problem(settings, makeGeometry(settings, {}), {});
        const auto emitters = static_cast<int>(problem.sites.emitters.size());
        for (const Mistake mistake : {Mistake::NoAtomics, Mistake::SingleTallies, Mistake::OneSeed})
            for (const Precision precision : {Precision::Single, Precision::Double})
                for (const rays::Generator generator : {rays::Generator::Philox, rays::Generator::Mrg32k3a}) {
                    const rays::Task task{
                        problem.enclosure,
                        problem.sites.emitters,
                        {.precision = precision, .generator = generator, .mistake = mistake}};
                    const auto cast = [&](double pauseAfter) {
                        const auto caster = rays::makeCudaCaster(task, {.block = {96, 1}});
                        caster->load(rays::Checkpoint::blank(task));
                        caster->cast({0, emitters, 2, 2, 110, pauseAfter});
                        return caster->save();
                    };
                    const rays::Checkpoint expected = cast(0);
                    const rays::Checkpoint found = cast(1e-9);
                    QVERIFY(found.tallies == expected.tallies);
                    QCOMPARE(found.estimates.back().rays, 110);
                    double carried = 0;
                    double arrived = 0;
                    for (int emitter = 0; emitter < emitters; ++emitter) {
                        carried += std::abs(found.shared[emitter].carriedMean);
                        arrived += std::abs(found.estimates[emitter].mean);
                    }
                    QVERIFY(carried > 0);
                    // Without atomics one ray of each round arrives, which is 4 of the 110.
                    if (mistake == Mistake::NoAtomics)
                        VERIFY_NEAR(arrived / carried, 4.0 / 110, 0.01);
                    else
                        VERIFY_NEAR(arrived / carried, 1, 1e-5);
                }
    }

    void onlyLongRaysArePaused() {
        const auto pauseAfter = [](const QString& changes) {
            const RaySettings settings = cubeWith("size=4 " + changes).as<RaySettings>();
            const RayProblem problem(settings, makeGeometry(settings, {}), {});
            return RayCost({problem.enclosure, problem.sites.emitters, {}}, Processor::Cuda).pauseAfter();
        };
        QCOMPARE(pauseAfter("absorption=1"), 0.0);
        const double inFog = pauseAfter("absorption=0.001 scattering=200 at=cells");
        QVERIFY(inFog > 0 && inFog < 0.05);
    }
};

WARPFIELD_SUITE(ShortLaunchesTest)
#include "short_launches_test.moc"
