// Multigrid among narrow passages.
#include "engine/simulations/plate/problem.h"
#include "kernels/relax/multigrid/maze.h"
#include "kernels/relax/regions.h"
#include "tests/support/conduction.h"
#include "tests/support/maze_plates.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

using namespace warpfield;

namespace {

bool isMaze(relax::Plate plate) {
    plate.method = relax::Method::Multigrid;
    return relax::multigrid::isMaze(*relax::makeCpuSolver(plate, {}), plate);
}

Settings amongBaffles(int count, const QString& changes) {
    QStringList baffles;
    for (int baffle = 1; baffle <= count; ++baffle)
        baffles << QString(baffle % 2 == 1 ? "insulator line %1,0.02 %1,1" : "insulator line %1,0 %1,0.98")
                       .arg(baffle / (count + 1.0), 0, 'f', 5);
    return test::closedPlate("left=0 right=1 precision=single " + changes, baffles.join("; "));
}

std::vector<double> wholeField(const relax::Solver& solver, const relax::Plate& plate) {
    return std::visit([](const auto& values) { return std::vector<double>(values.begin(), values.end()); },
                      solver.readRows(0, plate.ny));
}

/// The field at which a run ends, by the rule that the engine gives multigrid.
std::vector<double> finalField(const relax::Plate& plate, bool testsUpdate, double tolerance,
                               decltype(&relax::makeSolver) make = relax::makeSolver) {
    const auto solver = make(Processor::Cpu, plate, {.execution = {Launch::Stream, {}, 1}});
    solver->advance(0, true);
    const double epsilon = plate.precision == Precision::Single ? 0x1p-23 : 0x1p-52;
    relax::StopRule rule{.tolerance = tolerance,
                         .testsUpdate = testsUpdate,
                         .startResidual = solver->norms().residual,
                         .roundingNoise = 8 * epsilon,
                         .patience = 100};
    do {
        solver->advance(1, true);
        rule.note(solver->norms());
    } while (rule.status(solver->norms()) == relax::Status::Running && rule.reports < 30);
    return wholeField(*solver, plate);
}

/// The largest difference over the range of `expected`, where that is a number.
double relativeDistance(const std::vector<double>& field, const std::vector<double>& expected) {
    Range range;
    double largest = 0;
    for (std::size_t point = 0; point < field.size(); ++point) {
        if (!std::isfinite(field[point]))
            return relax::infinity;
        if (!std::isnan(expected[point])) {
            range.include(expected[point]);
            largest = std::max(largest, std::abs(field[point] - expected[point]));
        }
    }
    return largest / (range.high - range.low);
}

void rescaleHeldValues(relax::Plate& plate, double offset, double scale) {
    for (std::vector<double>* edge : {&plate.left, &plate.right})
        for (double& value : *edge)
            value = offset + scale * value;
    for (relax::Mark& mark : plate.marks)
        if (mark.ink == relax::Ink::Fixed)
            mark.value = offset + scale * mark.value;
}

} // namespace

class MazeTest : public QObject {
    Q_OBJECT

private slots:
    void multigridConvergesAmong64Baffles() {
        const QJsonObject results = test::resultsOf(amongBaffles(64, "size=257"), {{0.5, 0.5}});
        QCOMPARE(results["ending"], "converged");
        QCOMPARE(test::warningsIn(results), QStringList());
        VERIFY_NEAR(results["probes"][0]["value"].toDouble(), 0.5, 0.02);
    }

    void drawnMazesMatchADirectSolve() {
        std::mt19937 random(14);
        const auto between = [&](int low, int high) {
            return low + static_cast<int>(random() % (high - low + 1));
        };
        for (unsigned seed = 0; seed < 40; ++seed) {
            const int size = between(66, 90);
            relax::Plate plate = seed % 5 < 2    ? test::combPlate(size, between(2, 4), seed % 5 == 0)
                                 : seed % 5 == 2 ? test::spiralPlate(size, between(3, 6))
                                 : seed % 5 == 3 ? test::dugMazePlate(size, between(2, 5), seed)
                                                 : test::porousPlate(size, between(5, 60), seed);
            plate.stencil = relax::Stencil(between(0, 1));
            plate.precision = Precision(between(0, 1));
            rescaleHeldValues(plate, 300 * between(0, 1), 1);
            if (between(0, 1) == 1 && relax::Regions(plate).allHeld())
                plate.source = {std::vector(size, 0.01), std::vector(size, 1.0)};
            const std::vector<double> expected = test::solveByElimination(plate);
            // V-cycles pass their trial on many plates as small as these, so the other way is also forced.
            for (const auto make : {relax::makeSolver, relax::multigrid::makeMazeSolver}) {
                const bool testsUpdate = seed % 2 == 0;
                const double distance = relativeDistance(
                    finalField(plate, testsUpdate, testsUpdate ? 1e-5 : 1e-8, make), expected);
                QVERIFY2(distance < 1e-3, qPrintable(QString("seed %1: %2").arg(seed).arg(distance)));
            }
        }
    }

    void aLooseToleranceOnTheResidualStillLeavesAMazeRight() {
        relax::Plate plate = test::combPlate(135, 3, true);
        QVERIFY(isMaze(plate));
        rescaleHeldValues(plate, 300, 1);
        QVERIFY(relativeDistance(finalField(plate, false, 1e-2), test::solveByElimination(plate)) < 2e-3);
    }

    void aMazeTakesProblemsOfAnyScale() {
        for (const double scale : {1e-200, 1e30}) {
            relax::Plate plate = test::dugMazePlate(71, 3, 1);
            plate.precision = Precision::Double;
            rescaleHeldValues(plate, 0, scale);
            QVERIFY(relativeDistance(finalField(plate, true, 1e-9 * scale), test::solveByElimination(plate)) <
                    1e-9);
        }
    }

    /// It is a chain of equal resistors, but for those along the edges, which have half the material.
    void aPassageOnePointWideFallsEvenlyPast256Baffles() {
        constexpr int size = 513;
        relax::Plate plate = test::combPlate(size, 2, true);
        plate.stencil = relax::Stencil::FivePoint;
        rescaleHeldValues(plate, 300, 1);
        const std::vector<double> field = finalField(plate, true, 1e-5);
        const double leg = size - 1 + 4;
        for (int i = 2; i < size - 1; i += 2)
            VERIFY_NEAR(field[size / 2 * size + i],
                        300 + (i / 2.0 * leg - (size - 1) / 2.0) / (255 * leg + 4), 1e-4);
    }

    void aMazeHasTheSameBitsHoweverItIsRun() {
        const QString problem = "size=100 precision=double tolerance=1e-10 ";
        QVERIFY(isMaze(makePlate(amongBaffles(40, problem), Processor::Cpu)));
        const QJsonObject expected = test::resultsOf(amongBaffles(40, problem + "device=cpu threads=1"));
        QCOMPARE(expected["ending"], "converged");
        for (const Processor processor : test::processors())
            for (const QString launch : {"sync", "stream", "graph", "graph-loop"}) {
                if (processor == Processor::Cpu && launch == "graph-loop")
                    continue;
                Session session(amongBaffles(
                    40, problem + QString("launch=%1 device=%2").arg(launch, test::nameOf(processor))));
                session.advance({1, 100});
                session.reset();
                session.runToEnd();
                const QJsonObject results = test::jsonOf(session);
                for (const QString key : {"checksum", "iterations", "residual", "update"})
                    QVERIFY2(results[key] == expected[key], qPrintable(launch + ' ' + key));
            }
    }

    void aMazeCarriesOnFromAGivenFieldAndKeepsItsClosedRegions() {
        relax::Plate plate = test::porousPlate(70, 40, 2);
        plate.stencil = relax::Stencil::FivePoint;
        plate.precision = Precision::Double;
        std::vector<double> start = wholeField(*relax::makeSolver(Processor::Cpu, plate, {}), plate);
        for (int point = 0; point < std::ssize(start); ++point)
            if (plate.isFree(point % 70, point / 70))
                start[point] = 0.25;
        const auto solver = relax::makeSolver(Processor::Cpu, plate, {});
        solver->writeRows(0, start);
        solver->advance(4, false);
        const std::vector<double> field = wholeField(*solver, plate);
        const std::vector<double> expected = test::solveByElimination(plate);
        QVERIFY(relativeDistance(field, expected) < 1e-9);
        for (std::size_t point = 0; point < field.size(); ++point)
            if (std::isnan(expected[point]))
                QCOMPARE(field[point], start[point]);
    }

    void theBuiltInScenesKeepTheirVCycles() {
        for (const QString name : {"maze", "heat-sink"})
            QVERIFY(!isMaze(makePlate(test::scene(name), Processor::Cpu)));
    }

    void aClosedMazeWithSourcesThatCancelHasASolution() {
        const QJsonObject results = test::resultsOf(
            amongBaffles(40, "size=100 left=insulated right=insulated source=x^2-1/3 precision=double "
                             "stop=residual tolerance=1e-7"));
        QCOMPARE(results["ending"], "converged");
    }
};

WARPFIELD_SUITE(MazeTest)
#include "maze_test.moc"
