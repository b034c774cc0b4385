// What is planned for cards that are not here. With WARPFIELD_PRETEND_GPU, the tests that need a GPU hold the
// real planners to such a card's limits.
#include "engine/core/meanings.h"
#include "engine/simulations/enclosure/ray_cost.h"
#include "kernels/cuda/gpu.h"
#include "kernels/demos/launch_plan.h"
#include "kernels/lab/occupancy.h"
#include "kernels/lab/timeline.h"
#include "kernels/relax/forecast.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <random>

using namespace warpfield;

class PlanningTest : public QObject {
    Q_OBJECT

private slots:
    void aDescriptionNeverRaisesALimitAndSaysThatItIsOne() {
        const Card small = pretending(cardNamed("h100"), "gtx-1660+wsl");
        QCOMPARE(small.name, "H100 as if a GeForce GTX 1660 as if under WSL");
        QCOMPARE(small.blockSharedBytes, 65'536);
        QCOMPARE(small.multiprocessors, 22);
        QCOMPARE(small.doublePenalty, 32);
        QVERIFY(!small.movesPages);
        QVERIFY(!cardNamed("h100").isPretended);
        for (const char* description : {"t4", "wsl", "slow"})
            QVERIFY2(pretending(cardNamed("h100"), description).isPretended, description);

        const Card large = pretending(cardNamed("gtx-1660"), "h100");
        QCOMPARE(large.blockSharedBytes, 65'536);
        QCOMPARE(large.capability, 75);
        QCOMPARE(large.memoryBytes, cardNamed("gtx-1660").memoryBytes);
        QVERIFY(large.movesPages);
        QVERIFY(!pretending(cardNamed("h100"), "wsl+t4").movesPages);
        VERIFY_CONTAINS(test::refusalOf([] { pretending(cardNamed("h100"), "rtx-3060+wls"); }),
                        "no card wls");
    }

    // The makers give 1,408, 3,584, 6,912 and 16,896 cores.
    void theLanesAreTheMakersCores() {
        const auto cores = [](const char* key) {
            return cardNamed(key).singleLanes() * cardNamed(key).multiprocessors;
        };
        QCOMPARE(cores("gtx-1660"), 1408);
        QCOMPARE(cores("rtx-3060"), 3584);
        QCOMPARE(cores("a100"), 6912);
        QCOMPARE(cores("h100"), 16'896);
        QCOMPARE(cardNamed("rtx-3060").cyclesPerOperation(Precision::Double), 64.0);
    }

    void slowDoublePrecisionIsMentionedOnlyWhereItIsSlow() {
        VERIFY_CONTAINS(precisionMeaning(cardNamed("rtx-4060")), "64 times slower");
        QVERIFY(precisionMeaning(cardNamed("h100")).isEmpty());
    }

    // No launch can be quicker than the card's peaks allow, and none should be cut far shorter than it must
    // be.
    void aPlatesLaunchFitsItsTimeAtTheCardsPeaks() {
        for (const Card& card : cards())
            for (const Precision precision : {Precision::Single, Precision::Double})
                for (const double side : {1000.0, 4096.0, 16'384.0}) {
                    const relax::Forecast forecast(card, side * side, precision, false);
                    const double trip =
                        side * side * (precision == Precision::Single ? 8 : 16) / card.bytesPerSecond;
                    const double sweep = side * side * 10 / card.flopsPerSecond(precision);
                    QVERIFY(forecast.sweepsInMemory({}) * std::max(trip, sweep) < 0.05);
                    QVERIFY(forecast.sweepsOnChip() * sweep < 0.05);
                    QVERIFY((forecast.sweepsInMemory({}) + 1) * (trip + sweep) > 0.02);
                }
        QVERIFY(relax::Forecast(cardNamed("h100"), 9504.0 * 9504, Precision::Double, false).sweepsOnChip() >=
                32);
        QCOMPARE(relax::Forecast(cardNamed("gtx-1660"), 1e12, Precision::Double, true).sweepsOnChip(), 0);
    }

    void shortLaunchesShareAllTheWorkAndNoneIsNeedless() {
        std::mt19937 random(5);
        for (int trial = 0; trial < 1000; ++trial) {
            const auto pieces = static_cast<std::int64_t>(random() % 3000);
            const double secondsEach = std::pow(10.0, std::uniform_real_distribution(-7.0, 0.0)(random));
            std::int64_t done = 0;
            std::int64_t launches = 0;
            inShortLaunches(pieces, secondsEach, [&](unsigned first, unsigned count) {
                QCOMPARE(first, done);
                QVERIFY(count == 1 || (count > 1 && count * secondsEach <= 0.05));
                done += count;
                ++launches;
            });
            QCOMPARE(done, pieces);
            QVERIFY(launches <= 1 ||
                    2 * static_cast<double>(pieces) * secondsEach > 0.05 * static_cast<double>(launches - 1));
        }
    }

    void noLaunchIsTallerThanCudaAllows() {
        std::vector<unsigned> counts;
        inShortLaunches(
            2 * 65'535 + 1, 1e-12, [&](unsigned, unsigned count) { counts.push_back(count); }, mostGridSide);
        QCOMPARE(counts, (std::vector<unsigned>{43'691, 43'690, 43'690}));
    }

    void aSmallScenesPartsDoEachStepOfEachTileOnceAndInTime() {
        std::mt19937 random(11);
        const auto upTo = [&](int power) { return 1 << (random() % (power + 1)); };
        int split = 0;
        for (int trial = 0; trial < 600; ++trial) {
            const Card& card = cards()[random() % cards().size()];
            const bool cooperative = trial % 2 == 0;
            const demos::Setup setup{
                .scene = demos::Scene::ThreeSteps,
                .size = {4096 / upTo(1) - 1, 4096 / upTo(2)},
                .execution = {.launch = cooperative ? Launch::Cooperative : Launch::Graph,
                              .block = {upTo(5), upTo(1)}}};
            const int rounds = cooperative ? std::max(demos::roundsInOneLaunch(setup, card), 1) : 1;
            const std::vector<demos::Part> parts = demos::partsOf(setup, card, rounds);
            const std::int64_t tiles = setup.blocks().count();
            std::int64_t done = 0; // Counts the tiles of every step.
            for (const demos::Part& part : parts) {
                QCOMPARE(part.firstStep, done / tiles % 3);
                QCOMPARE(part.firstTile, done % tiles);
                QVERIFY(part.endTile <= tiles);
                const std::int64_t steps = std::int64_t{part.rounds} * (part.endStep - part.firstStep);
                QVERIFY(steps == 1 || (cooperative && part.tiles() == tiles));
                // However few its threads, a block takes a cycle to start and moves 32 bytes each way.
                const double bytes = 2 * std::max(4.0 * setup.execution.block.threads(), 32.0);
                const double secondsEach = std::max(bytes / card.bytesPerSecond, 1 / card.cyclesPerSecond());
                QVERIFY(static_cast<double>(steps * part.tiles()) * secondsEach < 0.05);
                done += steps * part.tiles();
            }
            QCOMPARE(done, 3 * tiles * rounds);
            split += parts.size() > 3 ? 1 : 0;
        }
        QVERIFY(split > 10);
    }

    void theLessonsScenesAreNeverSplit() {
        for (const Card& card : cards()) {
            demos::Setup steps{.scene = demos::Scene::ThreeSteps, .size = {257, 257}};
            QCOMPARE(demos::partsOf(steps, card, 2).size(), 6);
            steps.mistake = Mistake::BlockBarrier;
            QCOMPARE(demos::partsOf(steps, card, 10).size(), 1);
            const demos::Setup managed{.scene = demos::Scene::NestedStruct,
                                       .size = {100, 100, 100},
                                       .memory = demos::Memory::Managed,
                                       .execution = {.block = {8, 8}}};
            QCOMPARE(demos::partsOf(managed, card, 1).size(), 1);
        }
    }

    void tinyAndNarrowBlocksAreExpectedToBeSlow() {
        QCOMPARE(slowdownOf({256, 1}), 1.0);
        QCOMPARE(slowdownOf({16, 16}), 1.0);
        QVERIFY(slowdownOf({1, 1}) >= 32);
        QVERIFY(slowdownOf({1, 256}) >= 8);
        // An H100 and an H200 both took 161 ms for this sweep, so faster memory is no help.
        Card card = cardNamed("h100");
        card.bytesPerSecond *= 10;
        QVERIFY(relax::Forecast(card, 16'384.0 * 16'384, Precision::Single, false).secondsInMemory({1, 1}) >
                0.161);
    }

    void theFirstGuessAtARayFollowsTheCard() {
        const auto slowdown = [](const char* key, Precision precision) {
            return ordinarySecondsPerRay(cardNamed(key), precision) /
                   ordinarySecondsPerRay(cardNamed("h100"), precision);
        };
        VERIFY_NEAR(slowdown("rtx-3060", Precision::Single), 3350.0 / 360, 0.01);
        VERIFY_NEAR(slowdown("rtx-3060", Precision::Double), 33.5 / (12.7 / 64), 0.01);
    }

    void aCoarseClockStillShowsSweepsShorterThanItsTick() {
        constexpr double tick = 1.024e-6;
        constexpr double sweepSeconds = 0.7e-6;
        std::mt19937 random(3);
        std::uniform_real_distribution<double> fraction;
        std::vector<lab::Track> tries(64);
        for (lab::Track& track : tries) {
            const double phase = tick * fraction(random);
            const auto read = [&](double time) { return std::floor((time + phase) / tick) * tick - phase; };
            for (int sweep = 1; sweep <= lab::timelineSweeps; ++sweep)
                track.sweeps.push_back({"sweep", read(2e-6 * sweep), read(2e-6 * sweep + sweepSeconds)});
            track.calls.push_back({"wait", 0, 20e-6 + 1e-6 * fraction(random)});
        }
        tries[5].calls.back().end = 1; // The system took the processor away.
        const lab::Track typical = lab::typicalTrack(tries);
        VERIFY_NEAR(typical.seconds(), 20.5e-6, 0.2e-6);
        QCOMPARE(typical.sweeps.size(), lab::timelineSweeps);
        for (const lab::Span& sweep : typical.sweeps)
            VERIFY_NEAR(sweep.end - sweep.start, sweepSeconds, 0.25e-6);
    }

    void theUsualPlateGetsStripsThatFitTheCard() {
        if (!test::hasGpu())
            QSKIP("needs a GPU");
        const LaunchShape launch = Session(test::scene("laplace", "device=cuda")).simulation().launchShape();
        QCOMPARE(launch.kernel, "sweepStrips");
        QVERIFY(launch.dynamicSharedBytes <= cuda::card().blockSharedBytes);
        QVERIFY(lab::occupancyOf(launch).residentBlocks > 0);
    }

    void aCooperativeLaunchOfALargePlateIsCutShort() {
        if (!test::hasGpu())
            QSKIP("needs a GPU");
        const Session session(test::scene("laplace", "device=cuda size=8192 launch=cooperative"));
        const int sweeps = session.simulation().launchShape().stepsPerLaunch;
        QVERIFY(sweeps > 1 && sweeps * 8192.0 * 8192 * 8 / cuda::card().bytesPerSecond < 0.05);
    }
};

WARPFIELD_SUITE(PlanningTest)
#include "planning_test.moc"
