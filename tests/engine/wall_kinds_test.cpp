// Mirrors, walls of given flux, sheets, and a gas in equilibrium.
#include "tests/support/enclosures.h"

using namespace warpfield;
using namespace warpfield::test;

namespace {

const QString shieldInSlab = slab + "size=2x2x3 wall=shield=z=0.5 sheet=shield absorption=0 ";

double fourthRoot(double power) {
    return std::pow(power / rays::stefanBoltzmann, 0.25);
}

} // namespace

class WallKindsTest : public QObject {
    Q_OBJECT

private slots:
    void meetsTheReferenceValues_data() {
        QTest::addColumn<QString>("changes");
        QTest::addColumn<QString>("path");
        QTest::addColumn<double>("expected");
        QTest::addColumn<double>("allowance");
        const auto row = [](const char* name, const QString& changes, const QString& path, double expected,
                            double allowance) {
            QTest::addRow("%s: %s", name, qPrintable(path)) << changes << path << expected << allowance;
        };
        row("black plates", slab + "size=3 absorption=0 wall-temperature=bottom=1000 rays=64",
            "walls.top.flux", powerAt1000K, 0.01);
        row("grey plates",
            slab + "size=2 absorption=0 emissivity=0.5;top=0.25 wall-temperature=bottom=1000 rays=4096 "
                   "precision=double",
            "walls.top.flux", powerAt1000K / (2 + 4 - 1), 0);

        // From 8 million rays in an analytic box.
        const QString box = "size=2 wall-flux=left=0;right=0;front=0;back=0 absorption=0 emissivity=1 "
                            "wall-temperature=bottom=1000 rays=8192";
        row("re-radiating sides", box, "walls.top.flux", 30420, 30);
        row("re-radiating sides", box, "walls.left.temperature", 840.9, 0.05);

        // The resistances of plates and shields add up.
        const QString shield =
            shieldInSlab + "emissivity=0.8;shield=0.1 wall-temperature=500;bottom=1000 rays=8192 ";
        row("floating shield", shield + "wall-flux=shield=0", "walls.top.flux", 2593.2, 0.1);
        row("floating shield", shield + "wall-flux=shield=0 generator=mrg32k3a", "walls.shield.temperature",
            853.74, 0.01);
        row("held shield", shield + "wall-temperature=shield=800", "walls.top.flux",
            powerAt1000K * (0.4096 - 0.0625) / (1.25 + 10 - 1), 0);
        const QString unequal =
            shieldInSlab + "emissivity=shield=nz>0?0.2:0.8 wall-temperature=bottom=1000 rays=8192 ";
        row("unequal sides", unequal + "wall-flux=shield=0", "walls.top.flux", powerAt1000K / (1.25 + 5), 0);
        row("unequal sides", unequal + "wall-flux=shield=0", "walls.shield.temperature",
            fourthRoot(0.8 * powerAt1000K), 1e-3);
        row("heated sheet", unequal + "wall-temperature=0 wall-flux=shield=-5000", "walls.top.flux", 2000,
            1e-3);
        row("heated sheet", unequal + "wall-temperature=0 wall-flux=shield=-5000", "walls.shield.temperature",
            fourthRoot(10000), 1e-3);

        const QString heater =
            slab +
            "size=2 absorption=0 emissivity=0.5 wall-temperature=top=500 wall-flux=bottom=-1e4 rays=4096";
        row("heater", heater, "walls.top.flux", 1e4, 0);
        row("heater", heater, "walls.bottom.temperature", fourthRoot(powerAt1000K / 16 + 3e4), 0);

        // From the slab's integral equation.
        const QString balanced = slab + "size=2x2x3 equilibrium=on absorption=1 rays=8192 probe-rays=32768 ";
        row("equilibrium", balanced + "wall-temperature=bottom=1000", "walls.top.flux", 0.5534 * powerAt1000K,
            3);
        row("equilibrium", balanced + "wall-temperature=bottom=1000", "probes.0.temperature", 840.9, 0.05);
        row("release", balanced + "heat-release=1e5", "walls.top.flux", 50000, 0);
        row("release", balanced + "heat-release=1e5", "probes.0.temperature", 1054.9, 0.1);
        row("release", balanced + "heat-release=2e5*z at=cells", "gas_loss", 1e5, 0.01);
    }

    void meetsTheReferenceValues() {
        QFETCH(QString, changes);
        QFETCH(QString, path);
        QFETCH(double, expected);
        QFETCH(double, allowance);
        for (const Processor processor : processors()) {
            const QJsonObject results =
                resultsOf(cubeWith("probe-rays=4096 " + changes, processor), {{0.5, 0.5, 0.5}});
            const Figure found = figureAt(results, path);
            VERIFY_FIGURE(found, expected, allowance);
            QVERIFY(found.error < 0.03 * expected);
            QCOMPARE(warningsIn(results), QStringList());
        }
    }

    void aMirroredEighthIsTheWholeCube() {
        for (const Processor processor : processors()) {
            const QJsonObject results = resultsOf(
                cubeWith("size=3 extent=0.5 mirror=right;back;top scattering=2 rays=2048 probe-rays=65536",
                         processor),
                {{0.5, 0.5, 0.5}});
            VERIFY_FIGURE(figureAt(results, "walls.left.flux"), 0.29250 * powerAt1000K, 6);
            VERIFY_FIGURE(figureAt(results, "probes.0.incident"), 0.69772 * 4 * powerAt1000K, 45);
            QCOMPARE(figureAt(results, "walls.top.flux").value, 0);
            QVERIFY(std::isnan(figureAt(results, "walls.top.temperature").value));
        }
    }

    void raysThatGrazeBetweenMirrorsAreNotLost() {
        const QJsonObject results =
            resultsOf(cubeWith(slab + "size=2 extent=0.01x0.01x1 absorption=0 wall-temperature=bottom=1000 "
                                      "rays=32 probe-rays=4096"),
                      {{0.005, 0.005, 0.3}});
        VERIFY_FIGURE(figureAt(results, "probes.0.incident"), 2 * powerAt1000K, 0);
        QVERIFY(figureAt(results, "probes.0.incident").error > 0); // Roulette was played.
        QCOMPARE(results["lost_rays"], 0);
    }

    void viewFactorsLookThroughMirrors() {
        const QJsonObject results =
            resultsOf(cubeWith("size=3 extent=0.5x1x1 mirror=right view-factors=on rays=4096"));
        VERIFY_NEAR(figureAt(results, "view_factors.bottom.top").value, 0.19982, 0.003);
        QCOMPARE(results["view_factors"].toObject().keys().join(' '), "back bottom front left top");
    }

    void allAtOneTemperatureIsExact() {
        const QJsonObject results =
            resultsOf(cubeWith("size=3 wall=s=x=0.5 sheet=s mirror=left equilibrium=on wall-temperature=700 "
                               "wall-flux=s=0;top=0 rays=32 probe-rays=32"),
                      {{0.2, 0.3, 0.4}});
        for (const char* path : {"walls.s.temperature", "walls.top.temperature", "probes.0.temperature"})
            VERIFY_NEAR(figureAt(results, path).value, 700, 1e-4);
        QCOMPARE(figureAt(results, "walls.bottom.flux").value, 0);
    }

    void aNodeOnASheetTakesBothSides() {
        const QJsonObject results =
            resultsOf(cubeWith(slab + "size=2x2x11 wall=s=z=0.5 sheet=s absorption=0.2 temperature=0 "
                                      "wall-temperature=bottom=1000 rays=2048"));
        const double gained = figureAt(results, "wall_gain").value;
        VERIFY_NEAR(figureAt(results, "gas_loss").value, gained, 0.03 * std::abs(gained));
    }

    void whatIsNotSolvedIsRefusedByName() {
        for (const auto& [changes, cause] :
             {std::pair{"gas=smith h2o=0.1 co2=0.1 equilibrium=on",
                        "equilibrium is solved only for a grey gas"},
              {"gas=bordbar h2o=0.1 wall-flux=top=0", "such as top, is solved only with a grey gas"},
              {"mirror=top wall-flux=top=0", "both a mirror and a wall of given flux"},
              {"wall-flux=0 equilibrium=on", "no steady state"},
              {"wall-flux=top=5 emissivity=top=0", "no temperature gives it a flux"},
              {"equilibrium=on absorption=0 heat-release=1", "cannot radiate it away"},
              {"gas=smith h2o=0.1 co2=0.1 emissivity=0", "between the bands"},
              {"mirror=roof", "The walls are left"}})
            VERIFY_CONTAINS(refusalOf([text = QString(changes)] { Session{cubeWith("size=3 " + text)}; }),
                            cause);
    }

    void whatIsGivenButNotUsedIsNamed() {
        for (const char* changes : {"h2o=0.1", "heat-release=5", "wall-temperature=top=900 wall-flux=top=0"})
            QVERIFY2(warningsIn(resultsOf(cubeWith(QString("size=2 rays=32 ") + changes)))
                         .contains("unused-setting"),
                     changes);
    }

    void takingMoreHeatThanArrivesHasNoTemperature() {
        for (const char* changes : {"wall-flux=top=1e6", "equilibrium=on heat-release=-1e6"}) {
            const QJsonObject results = resultsOf(cubeWith(QString("size=2 rays=256 ") + changes));
            QVERIFY2(warningsIn(results).contains("no-temperature"), changes);
        }
    }
};

WARPFIELD_SUITE(WallKindsTest)
#include "wall_kinds_test.moc"
