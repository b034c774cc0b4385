// The gallery's scenes against what theory says of them.
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QJsonArray>

using namespace warpfield;

namespace {

std::vector<double> solvedAt(const QString& name, const QString& changes, const std::vector<Probe>& probes) {
    const QJsonObject results = test::resultsOf(test::scene(name, changes), probes);
    std::vector<double> values;
    for (const auto& probe : results["probes"].toArray())
        values.push_back(results["converged"].toBool() ? probe.toObject()["value"].toDouble() : qQNaN());
    return values;
}

} // namespace

class GalleryTest : public QObject {
    Q_OBJECT

private slots:
    void theCapacitorHasAUniformFieldBetweenItsPlates() {
        const auto u = solvedAt("capacitor", "size=129", {{0.5, 0.55}, {0.45, 0.48}});
        VERIFY_NEAR(u[0], 0.05 / 0.09375, 2e-4);
        VERIFY_NEAR(u[1], -0.02 / 0.09375, 2e-4);
    }

    // The steps of a circle shift it by less than half a cell, which bounds the error in these two.
    void theCableFallsWithTheLogarithm() {
        const double steepest = 1 / (0.1 * std::log(4.5));
        for (const int cells : {64, 256})
            VERIFY_NEAR(solvedAt("coaxial-cable", QString("size=%1").arg(cells + 1), {{0.65, 0.7}})[0],
                        std::log(0.45 / 0.25) / std::log(4.5), 0.25 * steepest / cells);
    }

    void theCylinderHasTheStreamFunctionOfADoublet() {
        VERIFY_NEAR(solvedAt("cylinder-flow", "size=257x161", {{0.5, 0.5125}})[0], 0.2 - 0.01 / 0.2,
                    0.5 / 256);
    }

    void theRodGathersTheField() {
        const auto u = solvedAt("lightning-rod", "size=257", {{0.5, 0.6}, {0.1, 0.02}});
        QVERIFY(u[0] > 8 * u[1] && u[1] > 0);
    }

    void theCageShieldsItsInside() {
        const auto u = solvedAt("faraday-cage", "size=257", {{0.4, 0.5}});
        QVERIFY(u[0] > 0 && u[0] < 0.2 / 20); // It would be 0.2 without the wires.
    }

    void theFinsCarryAllTheHeatOfTheChip() {
        constexpr double h = 1.0 / 256;
        std::vector<Probe> probes(5);
        for (int fin = 0; fin < 5; ++fin)
            probes[fin] = {0.09375 + 0.203125 * fin, 0.625};
        double flow = 0;
        for (const double u : solvedAt("heat-sink", "size=257x193", probes))
            flow += u / 0.125 * (0.0625 - h);
        const double heat = 1000 * (0.21875 + h) * (0.0625 + h);
        VERIFY_NEAR(flow, heat, 0.03 * heat);
    }

    void oneWayThroughTheMazeCarriesTheCurrent() {
        std::vector<Probe> rooms;
        for (int room = 0; room < 64; ++room)
            if (room != 7 && room != 56)
                for (const QPointF offset : {QPointF(-1, -1), QPointF(1, 1), QPointF(-1, 1), QPointF(1, -1)})
                    rooms.push_back({(room % 8 + 0.5 + 0.3 * offset.x()) / 8,
                                     (std::floor(room / 8.0) + 0.5 + 0.3 * offset.y()) / 8});
        const std::vector<double> u = solvedAt("maze", "size=129", rooms);
        int flowing = 0;
        for (auto room = u.begin(); room != u.end(); room += 4)
            flowing += *std::max_element(room, room + 4) - *std::min_element(room, room + 4) > 0.009 ? 1 : 0;
        QCOMPARE(flowing, 29); // The way has 31 rooms, of which the first and the last hold the discs.
    }
};

WARPFIELD_SUITE(GalleryTest)
#include "gallery_test.moc"
