#include "engine/simulations/enclosure/node_starts.h"
#include "kernels/rays/caster.h"
#include "kernels/rays/literal.h"
#include "kernels/rays/shapes.h"
#include "kernels/rays/slice.h"
#include "tests/support/suite.h"

#include <numbers>
#include <numeric>
#include <random>

using namespace warpfield;
using namespace warpfield::rays;

namespace {

Mesh box(int points) {
    return connect(makeShape(Shape::Box, {points, points, points}, {1, 1, 1}));
}

/// A unit box whose inner nodes have been pulled nearly or wholly onto a neighbour: slivers and flat cells.
Mesh crushedBox(unsigned seed) {
    constexpr int side = 9;
    RawMesh raw = makeShape(Shape::Box, {side, side, side}, {1, 1, 1});
    std::mt19937 random(seed);
    for (int k = 2; k < side - 2; k += 2)
        for (int j = 2; j < side - 2; j += 2)
            for (int i = 2; i < side - 2; i += 2) {
                const int node = (k * side + j) * side + i;
                const Point neighbour = raw.nodes[node + std::array{1, side, side * side}[random() % 3]];
                const double gap = std::array{1e-2, 1e-4, 1e-6, 1e-9}[random() % 4];
                raw.nodes[node] = neighbour + gap * (raw.nodes[node] - neighbour);
            }
    for (Corners& cell : raw.cells)
        std::shuffle(cell.begin(), cell.end(), random);
    return connect(std::move(raw));
}

Enclosure enclose(
    const Mesh& mesh, const std::function<Gas(int)>& gas = [](int) {
        return Gas{1, 0, 1000};
    }) {
    return {mesh, gas, std::vector<Wall>(mesh.wallNames.size())};
}

double distanceToUnitBox(Point from, Point direction) {
    double nearest = 2;
    for (int axis = 0; axis < 3; ++axis)
        if (direction[axis] != 0)
            nearest = std::min(nearest, ((direction[axis] > 0 ? 1 : 0) - from[axis]) / direction[axis]);
    return nearest;
}

/// In metres; negative if the walk fails.
double walkedLength(const Mesh& mesh, const Enclosure& enclosure, const Location& start, Point direction) {
    const Records records = enclosure.records();
    Walk<float> walk;
    if (!walk.start(records, pointEmitter(mesh, start, 0).place, direction.as<float>()))
        return -1;
    double walked = 0;
    for (int left = records.cellCount; walk.next() >= 0; --left) {
        if (left == 0)
            return -1;
        walk.findExit(records, records.cells[walk.next()]);
        walked += walk.advance();
    }
    return walked * mesh.diameter();
}

} // namespace

class WalkTest : public QObject {
    Q_OBJECT

private slots:
    void philoxGivesItsKnownAnswer() {
        QCOMPARE(Philox(0, 0).draw(0, 0), Draw({0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
    }

    void mrg32k3aGivesLEcuyersDraws() {
        Mrg32k3a random;
        for (const unsigned expected : {545508589U, 1368065410U, 1327943761U})
            QCOMPARE(random.next(), expected);
        for (int draw = 4; draw < 10000; ++draw)
            random.next();
        QCOMPARE(random.next(), 878310219U);

        Mrg32k3a skipped;
        skipped.skip(1249, 3);
        skipped.skip(7, 0);
        QCOMPARE(skipped.next(), 878310219U);
        Mrg32k3a third;
        third.skip(2, 76);
        QCOMPARE(makeMrgSequences(0, 3)[2].shift()[0], third.next());
    }

    void aUniformNumberIsNeitherZeroNorOne() {
        QVERIFY(uniform<float>(0) > 0 && uniform<float>(~0U) < 1);
        QVERIFY(uniform<double>(0) > 0 && uniform<double>(~0U) < 1);
    }

    void aThinGasAbsorbsToFullPrecision() {
        for (double depth = 1e-12; depth < 50; depth *= 1.7) {
            double moment = 0; // Of s·depth·exp(−s·depth), for s from 0 to 1.
            for (int step = 0; step < 100'000; ++step)
                moment += (step + 0.5) * 1e-10 * depth * std::exp(-(step + 0.5) * 1e-5 * depth);
            VERIFY_NEAR(absorbedOver(static_cast<float>(depth)).moment / moment, 1, 3e-5);
            VERIFY_NEAR(absorbedOver(depth).moment / moment, 1, 1e-7);
            VERIFY_NEAR(absorbedOver(static_cast<float>(depth)).fraction / -std::expm1(-depth), 1, 1e-6);
        }
    }

    void everyShapeHasItsVolumeAndItsWalls() {
        using std::numbers::pi;
        for (const auto& [shape, volume, walls] : {std::tuple{Shape::Box, 1.0, 6U},
                                                   {Shape::Furnace, 0.75, 6U},
                                                   {Shape::Sphere, pi / 6, 1U},
                                                   {Shape::Cylinder, pi / 4, 3U}})
            for (const int points : {3, 4, 16, 17}) {
                const Mesh mesh = rays::connect(makeShape(shape, {points, points, points}, {2, 1, 3}));
                double total = 0;
                for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
                    QVERIFY(mesh.volume(cell) > 0);
                    total += mesh.volume(cell);
                }
                const bool curved = shape == Shape::Sphere || shape == Shape::Cylinder;
                VERIFY_NEAR(total / (6 * volume), 1, curved ? 1.5 / ((points - 1) * (points - 1)) : 1e-12);
                QCOMPARE(mesh.wallNames.size(), walls);
                for (const Face& face : mesh.faces)
                    QVERIFY(dot(face.normal, mesh.centroid(face.cell) - mesh.nodes[face.corners[0]]) > 0);
            }
    }

    /// From node to node a ray runs along edges and through corners: every sign test is a tie.
    void raysAlongEdgesAndThroughNodesGoTheWholeWay() {
        const Mesh mesh = box(5);
        const Enclosure enclosure = enclose(mesh);
        for (const Point from : mesh.nodes) {
            if (std::max({from.x, from.y, from.z}) == 1 || std::min({from.x, from.y, from.z}) == 0)
                continue;
            for (const Point to : mesh.nodes)
                if (const Point direction = 1 / length(to - from) * (to - from); to != from)
                    VERIFY_NEAR(walkedLength(mesh, enclosure, *mesh.locate(from), direction),
                                distanceToUnitBox(from, direction), 2e-5);
        }
    }

    void raysThroughSliversGoTheWholeWay() {
        std::mt19937 random(11);
        std::normal_distribution<double> normal;
        for (unsigned seed = 0; seed < 5; ++seed) {
            const Mesh mesh = crushedBox(seed);
            const Enclosure enclosure = enclose(mesh);
            for (int ray = 0; ray < 20000; ++ray) {
                const Location start{static_cast<int>(random() % mesh.cells.size()), {0.1, 0.2, 0.3, 0.4}};
                if (mesh.volume(start.cell) < 1e-8) // No ray ever starts in a cell without volume.
                    continue;
                const Point from = mesh.pointAt(start);
                // Every other ray is aimed at a node, where the slivers are thinnest.
                const Point aim = ray % 2 == 0 ? mesh.nodes[random() % mesh.nodes.size()] - from
                                               : Point{normal(random), normal(random), normal(random)};
                const Point direction = 1 / length(aim) * aim;
                VERIFY_NEAR(walkedLength(mesh, enclosure, start, direction),
                            distanceToUnitBox(from, direction), 1e-4);
            }
        }
    }

    void aCrushedMeshLosesNoRayToScatteringOrReflection() {
        const Mesh mesh = crushedBox(1);
        const Enclosure enclosure(
            mesh,
            [](int) {
                return Gas{0.5, 5, 1000};
            },
            std::vector(6, Wall{0.2, 0}));
        std::vector<Emitter> emitters;
        emitters.reserve(mesh.faces.size() + mesh.nodes.size());
        for (int face = 0; face < std::ssize(mesh.faces); ++face)
            emitters.push_back(faceEmitter(mesh, face));
        for (const Location& start : nodeStarts(mesh).first)
            emitters.push_back(pointEmitter(mesh, start, 0));
        for (const Processor processor : test::processors()) {
            const Task task{enclosure, emitters, {}};
            const auto caster = makeCaster(processor, task, {});
            caster->load(Checkpoint::blank(task));
            caster->cast(
                {0, static_cast<int>(emitters.size()), 4, processor == Processor::Cuda ? 500 : 2, 1'000'000});
            QCOMPARE(caster->lost(), 0);
        }
    }

    void aRayThatCannotEndIsCountedAsLost() {
        const Mesh mesh = box(2);
        const Enclosure mirrors(
            mesh, [](int) { return Gas{}; }, std::vector(6, Wall{0, 0}));
        const std::array emitters{pointEmitter(mesh, *mesh.locate({0.5, 0.4, 0.3}), 0)};
        for (const Processor processor : test::processors()) {
            const auto caster = makeCaster(processor, {mirrors, emitters, {}}, {});
            caster->load(Checkpoint::blank({mirrors, emitters, {}}));
            caster->cast({0, 1, 1, 1, 3});
            QCOMPARE(caster->lost(), 3);
        }
    }

    void agreesWithTheLiteralCasterInAVaryingGas() {
        const Mesh mesh = rays::connect(makeShape(Shape::Furnace, {7, 5, 7}, {3, 1, 2}));
        const Enclosure enclosure = enclose(mesh, [&](int cell) {
            const Point at = mesh.centroid(cell);
            return Gas{0.2 + at.x, 0, 600 + 300 * at.z + 200 * at.y};
        });
        // At a cell's centre the literal caster's shift of 1% moves nothing.
        const std::array emitters{pointEmitter(mesh, {40, {0.25, 0.25, 0.25, 0.25}}, 900),
                                  pointEmitter(mesh, {500, {0.25, 0.25, 0.25, 0.25}}, 0)};
        constexpr int count = 100'000;
        for (const Processor processor : test::processors()) {
            const LiteralJob job{mesh, enclosure, emitters, count};
            const LiteralRun literal =
                processor == Processor::Cuda ? castLiterallyOnCuda(job) : castLiterally(job);
            const Task task{enclosure, emitters, {.sampling = Sampling::Plain, .seed = 5}};
            const auto caster = makeCaster(processor, task, {});
            caster->load(Checkpoint::blank(task));
            caster->cast({0, 2, count / sequencesPerEmitter, 1, count});
            for (int index = 0; index < 2; ++index) {
                const Estimate found = caster->estimates()[index];
                VERIFY_NEAR(emitters[index].power + found.mean, literal.incident[index] / 4,
                            4 * std::sqrt(2) * found.error);
            }
        }
    }

    void aSliceInterpolatesALinearFieldAndLeavesTheOutsideEmpty() {
        const Mesh mesh = rays::connect(makeShape(Shape::Furnace, {5, 5, 5}, {1, 1, 1}));
        std::vector<float> values;
        for (const Point node : mesh.nodes)
            values.push_back(static_cast<float>(node.x + 2 * node.y + 4 * node.z));
        for (const Processor processor : test::processors())
            for (const double y : {0.0, 0.3, 0.5, 1.0}) {
                const Slice slice = cutSlice(mesh, {{1, y}, 0, 1, 0, 1, 14, 14});
                const auto painter = makeSlicePainter(processor, mesh);
                Picture picture;
                painter->use(slice);
                painter->paint(values, picture);
                for (int at = 0; at < 14 * 14; ++at) {
                    const auto [k, i] = std::div(at, 14);
                    if (i >= 7 && k >= 7)
                        QVERIFY(std::isnan(picture.onHost()[at]));
                    else
                        VERIFY_NEAR(picture.onHost()[at], i / 13.0 + 2 * y + 4 * k / 13.0, 1e-5);
                }
            }
    }
};

WARPFIELD_SUITE(WalkTest)
#include "walk_test.moc"
