// Two standard errors must cover the truth about 95% of the time, for every kind of result.
#include "tests/support/enclosures.h"

using namespace warpfield;
using namespace warpfield::test;

namespace {

/// From a point of a plane to a parallel rectangle of sides a and b that has a corner opposite it, 1 m away.
double viewOfRectangle(double a, double b) {
    const auto term = [](double p, double q) {
        return p / std::hypot(1, p) * std::atan(q / std::hypot(1, p));
    };
    return (term(a, b) + term(b, a)) / (2 * std::numbers::pi);
}

/// What the top of the empty black cube gets from a bottom at 1000 K.
double fluxOnTop(double x, double y) {
    return powerAt1000K * (viewOfRectangle(x, y) + viewOfRectangle(1 - x, y) + viewOfRectangle(x, 1 - y) +
                           viewOfRectangle(1 - x, 1 - y));
}

/// The mean of that over a triangle beside the middle, in a grid of squares of this side.
double peakOnTop(double side) {
    constexpr int steps = 200;
    double sum = 0;
    for (int i = 0; i < steps; ++i)
        for (int j = 0; j < steps; ++j) // The square's two triangles are each other's mirror image.
            sum += fluxOnTop(0.5 + side * (i + 0.5) / steps, 0.5 + side * (j + 0.5) / steps);
    return sum / steps / steps;
}

} // namespace

class ErrorBarsTest : public QObject {
    Q_OBJECT

private slots:
    void twoErrorsCoverTheTruth_data() {
        QTest::addColumn<QString>("changes");
        QTest::addColumn<QVariantMap>("truths");
        const QString empty = "absorption=0 emissivity=1 wall-temperature=bottom=1000 ";
        QTest::newRow("re-radiating sides")
            << empty + "size=2 wall-flux=left=0;right=0;front=0;back=0"
            << QVariantMap{{"walls.top.flux", 30420}, {"walls.left.temperature", 840.9}};
        QTest::newRow("floating sheet")
            << slab + "size=2x2x3 wall=s=z=0.5 sheet=s absorption=0 emissivity=0.8;s=0.5 wall-flux=s=0 "
                      "wall-temperature=bottom=1000"
            << QVariantMap{{"walls.top.flux", powerAt1000K / 4.5}, {"walls.s.temperature", 840.896}};
        QTest::newRow("equilibrium") << slab + "size=2 equilibrium=on heat-release=1e5"
                                     << QVariantMap{{"walls.top.flux", 50000},
                                                    {"walls.top.peak_flux", 50000},
                                                    {"probes.0.temperature", 1054.9}};
        QTest::newRow("flue gas at cells") << slab + "size=2 gas=smith h2o=0.2 co2=0.1 at=cells"
                                           << QVariantMap{{"walls.top.flux", 21705}, {"gas_loss", 2 * 21705}};
        const double linear =
            slabIrradiation([](double) { return 2; }, [](double z) { return powerAt1000K * z; }, 0);
        const double uniform =
            slabIrradiation([](double) { return 2; }, [](double) { return powerAt1000K; }, 0);
        QTest::newRow("linear emission at cells")
            << slab + "size=2 absorption=2 temperature=1000*z^0.25 at=cells"
            << QVariantMap{{"walls.top.flux", linear}, {"gas_loss", uniform}};
        QTest::newRow("peak and profile") << empty + "size=5x5x2 'profile=0,0.5,1 1,0.5,1'"
                                          << QVariantMap{{"walls.top.peak_flux", peakOnTop(0.25)},
                                                         {"profile.10.flux", fluxOnTop(0.25, 0.5)}};
    }

    void twoErrorsCoverTheTruth() {
        QFETCH(QString, changes);
        QFETCH(QVariantMap, truths);
        constexpr int seeds = 200;
        QMap<QString, int> covered;
        Settings settings = cubeWith(changes.replace('\'', '"') + " rays=128 probe-rays=256");
        for (int seed = 1; seed <= seeds; ++seed) {
            settings.as<RaySettings>().seed = seed;
            Session session(settings);
            while (!session.simulation().finished())
                session.advance({unlimitedSteps, 1});
            const std::vector<Probe> probes(truths.contains("probes.0.temperature") ? 1 : 0, {0.5, 0.5, 0.5});
            const QJsonObject results = toJson(session.simulation().results(probes, {}));
            for (const auto [path, truth] : truths.asKeyValueRange()) {
                const Figure found = figureAt(results, path);
                covered[path] += std::abs(found.value - truth.toDouble()) <= 2 * found.error ? 1 : 0;
            }
        }
        for (const auto [path, count] : covered.asKeyValueRange()) {
            qInfo("%s: %.1f%%", qPrintable(path), 100.0 * count / seeds);
            QVERIFY2(count >= 0.90 * seeds && count <= 0.98 * seeds, qPrintable(path));
        }
    }

    void aPeakIsFoundWhereItIs() {
        for (const Processor processor : processors()) {
            const QJsonObject results =
                resultsOf(cubeWith("size=9x9x2 extent=1x1x0.2 absorption=0 emissivity=1 "
                                   "wall-temperature=bottom=x<0.25&&y>0.75?1000:0 rays=512",
                                   processor));
            const QJsonArray at = results["walls"][5]["peak_at"].toArray();
            QVERIFY(at[0].toDouble() < 0.25 && at[1].toDouble() > 0.75);
            VERIFY_NEAR(at[2].toDouble(), 0.2, 1e-12);
            QVERIFY(figureAt(results, "walls.top.peak_flux").value >
                    5 * figureAt(results, "walls.top.flux").value);
            VERIFY_NEAR(figureAt(results, "walls.bottom.peak_flux").value, -powerAt1000K, 0.01);
            VERIFY_NEAR(figureAt(results, "walls.bottom.temperature").value, 500, 1e-6);
        }
    }

    void aProfileFollowsTheGasAndLeavesAGapInASolid() {
        for (const Processor processor : processors()) {
            const QJsonObject results = resultsOf(
                cubeWith("size=3 emissivity=1 rays=1024 \"profile=0,0.5,0.5 1,0.5,0.5\"", processor));
            QCOMPARE(results["profile"].toArray().size(), 41);
            VERIFY_FIGURE(figureAt(results, "profile.20.incident"), 0.4554512 * 4 * powerAt1000K, 0);
            VERIFY_FIGURE(figureAt(results, "profile.4.source"), (1 - 0.3660571) * 4 * powerAt1000K, 0);
            QVERIFY(!results["profile"][20].toObject().contains("flux"));
        }
        const QString tube = "shape=combustor extent=3x1x1 size=13x11x3 rays=32 ";
        const QJsonObject across = resultsOf(cubeWith(tube + "\"profile=0,0.5,0.5 3,0.5,0.5\""));
        QVERIFY(std::isnan(figureAt(across, "profile.28.incident").value));
        QVERIFY(figureAt(across, "profile.26.incident").value > 0);

        // On the round tube itself, which lies a little off its facets.
        const QJsonObject along = resultsOf(
            cubeWith(tube + "wall-temperature=tube=400+100*z \"profile=2.004,0.528,0 2.004,0.528,1\""));
        for (const int point : {0, 17, 40}) {
            QVERIFY(figureAt(along, QString("profile.%1.flux").arg(point)).value > 0);
            VERIFY_NEAR(figureAt(along, QString("profile.%1.wall_temperature").arg(point)).value,
                        400 + 2.5 * point, 34);
        }
        VERIFY_CONTAINS(refusalOf([] { Session{cubeWith("size=2 \"profile=2,0,0 3,1,1\"")}; }),
                        "outside the gas");
    }
};

WARPFIELD_SUITE(ErrorBarsTest)
#include "error_bars_test.moc"
