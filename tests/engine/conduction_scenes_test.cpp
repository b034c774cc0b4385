// The built-in scenes of conduction against their standards and the textbook's formulas.
#include "tests/support/conduction.h"

#include <numbers>

using namespace warpfield;
using std::numbers::pi;
using test::numberAt;
using test::resultsOf;
using test::scene;

class ConductionScenesTest : public QObject {
    Q_OBJECT

private slots:
    void theBenchmarksHaveTheirValuesAtTheirProbes() {
        for (const auto& [name, value, tolerance] : {std::tuple{"nafems-t2", 927.004, 0.01},
                                                     {"nafems-t3", 36.6031, 0.03},
                                                     {"nafems-t4", 18.2538, 0.02},
                                                     {"quench", 452.084, 0.3}}) {
            const QPointF probe = scene(name).as<PlateSettings>().probes.at(0);
            VERIFY_NEAR(numberAt(resultsOf(scene(name), {{probe.x(), probe.y()}}), "probes.0.value"), value,
                        tolerance);
        }
    }

    void theRoofOfIso10211HoldsInFewCycles() {
        const std::vector<Probe> places{{0, 0.0475},     {0.5, 0.0475}, {0, 0.0415},
                                        {0.015, 0.0415}, {0.5, 0.0415}, {0, 0.0365},
                                        {0.015, 0.0365}, {0, 0},        {0.5, 0}};
        const std::array standard{7.1, 0.8, 7.9, 6.3, 0.8, 16.4, 16.3, 16.8, 18.3};
        for (const Processor processor : test::processors()) {
            const QJsonObject results =
                resultsOf(scene("iso-10211", QString("device=") + test::nameOf(processor)), places);
            VERIFY_NEAR(numberAt(results, "heat_flow.top"), 9.5, 0.1);
            for (std::size_t place = 0; place < places.size(); ++place)
                VERIFY_NEAR(numberAt(results, QString("probes.%1.value").arg(place)), standard[place], 0.1);
            QVERIFY(results["converged"].toBool() && results["iterations"].toInt() <= 25);
        }
    }

    void theResistancesOfTheWallAddUp() {
        const double flux = 25 / (1 / 7.7 + 0.015 / 0.25 + 0.1 / 0.04 + 0.105 / 0.895 + 1 / 25.0);
        const QJsonObject results = resultsOf(scene("layered-wall"));
        VERIFY_NEAR(numberAt(results, "heat_flow.right"), 0.15 * flux, 1e-6);
        for (const char* layer : {"heat_through.board", "heat_through.wool"})
            VERIFY_NEAR(numberAt(results, layer), 0.15 * flux, 1e-6);
        VERIFY_NEAR(numberAt(results, "hottest.value"), 20 - flux / 7.7, 1e-6);
        VERIFY_NEAR(numberAt(results, "coldest.value"), -5 + flux / 25, 1e-6);
    }

    /// The formula takes the fin to be even across its thickness, which is right to about its Biot number.
    void theFinFollowsTheFormulaForACooledTip() {
        const double m = std::sqrt(2 * 100 / (160 * 0.004));
        const double tip = 100 / (m * 160);
        const double denominator = std::cosh(m * 0.05) + tip * std::sinh(m * 0.05);
        const double heat =
            160 * 0.004 * m * 80 * (std::sinh(m * 0.05) + tip * std::cosh(m * 0.05)) / denominator;
        const double biot = 100 * 0.002 / 160;
        const QJsonObject results = resultsOf(scene("fin"), {{0.05, 0.012}});
        VERIFY_NEAR(numberAt(results, "heat_flow.air"), heat, biot * heat);
        VERIFY_NEAR(numberAt(results, "probes.0.value"), 20 + 80 / denominator, biot * 80);
    }

    void thePipeLosesWhatItsRingsLetThrough() {
        const double inner = 1 / (1500 * 0.025) + std::log(0.03 / 0.025) / 50;
        const double lagged = 2 * pi * 70 / (inner + std::log(2.0) / 0.04 + 1 / (10 * 0.06));
        Settings pipe = scene("lagged-pipe");
        VERIFY_NEAR(numberAt(resultsOf(pipe), "heat_flow.air"), lagged, 0.01 * lagged);

        // Now the surface decides, and its staircase is 27% longer than the circle.
        auto& shapes = pipe.as<PlateSettings>().shapes;
        shapes.erase(shapes.begin() + 1);
        const double bare = 2 * pi * 70 / (inner + 1 / (10 * 0.03));
        VERIFY_NEAR(numberAt(resultsOf(pipe), "heat_flow.air"), bare, 0.005 * bare);
    }

    void theSeasonsSinkIntoTheGroundAsADampedWave() {
        const double depth = std::sqrt(1.5 / (1500 * 2085.0) * 31557600 / pi);
        const QString wave =
            QString("10 + 12*exp((y-12)/%1)*sin(2*pi*t/31557600 + (y-12)/%1)").arg(depth, 0, 'g', 12);
        Settings ground = scene("seasons", "extent=0.4x12 size=5 probes=none profile=none");
        for (const char* key : {"initial", "bottom", "exact"})
            setValue(ground, key, wave);
        VERIFY_NEAR(numberAt(resultsOf(ground), "error"), 0, 0.005);
    }

    void theAirTakesAllTheHeatOfTheChip() {
        const QJsonObject results = resultsOf(scene("air-cooled-heat-sink"));
        VERIFY_NEAR(numberAt(results, "heat_flow.chip"), -200, 1e-9);
        VERIFY_NEAR(numberAt(results, "heat_flow.air"), 200, 1e-5);
        VERIFY_NEAR(numberAt(results, "heat_through.chip"), 200, 1e-3);
        // Fins that conducted perfectly would be as cool as their whole surface allows, and so would the
        // board.
        const double surface = 7 * 2 * 0.028 + 0.05 + 2 * 0.004 + 2 * 0.015 + 2 * 0.0025 + 0.04;
        const double acrossPaste = 200 / 0.02 * 0.0005;
        const double coolest = 25 + 200 / (15 * surface) + acrossPaste;
        VERIFY_NEAR(numberAt(results, "hottest.value"), coolest + 2, 2);
    }

    void theCoreOfTheCableGivesItsHeatToTheShieldThoughNeitherIsNamed() {
        const QJsonObject results = resultsOf(scene("coaxial-cable"));
        VERIFY_NEAR(numberAt(results, "heat_flow.shape1"), 2 * pi / std::log(4.5), 0.04);
        VERIFY_NEAR(numberAt(results, "heat_flow.shape2"), -2 * pi / std::log(4.5), 0.04);
    }
};

WARPFIELD_SUITE(ConductionScenesTest)
#include "conduction_scenes_test.moc"
