#include "engine/simulations/enclosure/gas/spectrum.h"
#include "tests/support/enclosures.h"

using namespace warpfield;
using namespace warpfield::test;

namespace {

double emissivityOf(GasKind kind, const GasState& gas, double metres) {
    double emissivity = 0;
    for (const GreyGas& grey : Spectrum(kind, 1, 0.5).split(gas))
        emissivity -= grey.weight * std::expm1(-grey.absorption * metres);
    return emissivity;
}

QString rangeWarning(const QString& changes) {
    for (const QJsonValue warning : resultsOf(cubeWith("size=2 rays=32 " + changes))["warnings"].toArray())
        if (warning["code"] == "out-of-range")
            return warning["text"].toString();
    return {};
}

} // namespace

class FlueGasTest : public QObject {
    Q_OBJECT

private slots:
    /// From Smith's weights and the exponential integral E₃.
    void aSlabMeetsItsClosedForm() {
        for (const Processor processor : processors())
            for (const auto& [changes, expected] :
                 {std::pair{"h2o=0.2 co2=0.1 temperature=1000", 21705},
                  {"h2o=0.1 co2=0.05 pressure=2 temperature=1000 at=cells", 21705},
                  {"h2o=0.1 co2=0.1 temperature=1500 wall-temperature=500", 70082}}) {
                const QJsonObject results =
                    resultsOf(cubeWith(slab + "size=2 gas=smith rays=16384 " + changes, processor));
                VERIFY_FIGURE(figureAt(results, "walls.top.flux"), expected, 1);
                QVERIFY(figureAt(results, "walls.top.flux").error < 1e-3 * expected);
                QCOMPARE(results["rays_per_node"], 16384);
            }
    }

    void aVaryingMixtureWithSootMatchesAPlainLoop() {
        const Spectrum spectrum(GasKind::Bordbar, 1, 0.5);
        const auto gasAt = [](double z) {
            return GasState{.absorption = 0.1,
                            .kelvin = z < 0.5 ? 1800.0 : 900.0,
                            .h2o = z < 0.5 ? 0.3 : 0.05,
                            .co2 = 0.1};
        };
        double expected = 0;
        for (int grey = 0; grey < spectrum.size(); ++grey) {
            const std::array halves{spectrum.split(gasAt(0))[grey], spectrum.split(gasAt(1))[grey]};
            expected += slabIrradiation(
                [&](double z) { return halves[z < 0.5 ? 0 : 1].absorption; },
                [&](double z) { return powerOf(halves[z < 0.5 ? 0 : 1], gasAt(z).kelvin); }, 0);
        }
        for (const Processor processor : processors()) {
            const QJsonObject results =
                resultsOf(cubeWith(slab + "size=2x2x3 gas=bordbar absorption=0.1 h2o=z<0.5?0.3:0.05 co2=0.1 "
                                          "temperature=z<0.5?1800:900 rays=8000",
                                   processor));
            VERIFY_FIGURE(figureAt(results, "walls.top.flux"), expected, 2);
        }
    }

    /// The line-by-line results of Solovjov, André, Lemonnier and Webb (2017) for slabs of 0.5 m, as RadLib
    /// lists them. A model of four grey gases is expected within a tenth of those.
    void bordbarsEmissivitiesAgreeWithPublishedSpectra() {
        for (const auto& [changes, kelvin, published] :
             {std::tuple{"h2o=0.2 co2=0.1", 2000, 0.1527}, {"h2o=0 co2=0.4", 1000, 0.1527}}) {
            const QJsonObject results = resultsOf(cubeWith(
                slab + QString("size=2 extent=0.5 gas=bordbar rays=8000 temperature=%1 ").arg(kelvin) +
                changes));
            VERIFY_NEAR(figureAt(results, "walls.top.flux").value / rays::emissivePower(kelvin), published,
                        0.1 * published);
        }
    }

    void bordbarsWeightsAreSoundAndSmoothOverAllMixtures() {
        for (int kelvin = 300; kelvin <= 2400; kelvin += 100) {
            double before = std::nan("");
            for (int thousandths = 0; thousandths <= 1000; ++thousandths) {
                const GasState gas{
                    .kelvin = 1.0 * kelvin, .h2o = 3e-4 * thousandths, .co2 = 3e-4 * (1000 - thousandths)};
                double total = 0;
                for (const GreyGas& grey : Spectrum(GasKind::Bordbar, 1, 0.5).split(gas)) {
                    QVERIFY(grey.weight > -0.01 && grey.absorption >= 0);
                    total += grey.weight;
                }
                VERIFY_NEAR(total, 1, 1e-12);
                const double emissivity = emissivityOf(GasKind::Bordbar, gas, 1);
                QVERIFY(!(std::abs(emissivity - before) > 0.02));
                before = emissivity;
            }
        }
    }

    void aFlueGasAtOneTemperatureGivesZero() {
        const QJsonObject results = resultsOf(
            cubeWith("size=3 gas=bordbar h2o=0.2 co2=0.1 wall-temperature=1000 rays=40 probe-rays=40"),
            {{0.3, 0.3, 0.3}});
        QCOMPARE(figureAt(results, "wall_gain").value, 0);
        VERIFY_NEAR(figureAt(results, "probes.0.incident").value, 4 * powerAt1000K, 0.05);
        QCOMPARE(warningsIn(results), QStringList());
    }

    void leavingAModelsRangeIsWarnedOf() {
        const QString smith = "gas=smith h2o=0.2 co2=0.1 ";
        QCOMPARE(rangeWarning(smith), "");
        QCOMPARE(rangeWarning("gas=bordbar h2o=0.2 wall-temperature=300"), "");
        VERIFY_CONTAINS(rangeWarning(smith + "temperature=2500"), "the gas is at 2,500 K");
        VERIFY_CONTAINS(rangeWarning(smith + "wall-temperature=top=300"),
                        "walls emit with its weights at 300 K");
        VERIFY_CONTAINS(rangeWarning(smith + "co2=0.4"), "the ratio is 0.5");
        VERIFY_CONTAINS(rangeWarning(smith + "pressure=5"), "the pressure is 5");
        VERIFY_CONTAINS(rangeWarning(smith + "extent=100"), "the mean path is 18");
        VERIFY_CONTAINS(rangeWarning("gas=bordbar"), "neither");
    }

    void fractionsMustBeFractions() {
        VERIFY_CONTAINS(refusalOf([] { Session{cubeWith("size=2 gas=smith h2o=18")}; }), "The h2o is 18");
        VERIFY_CONTAINS(refusalOf([] { Session{cubeWith("size=2 gas=smith h2o=0.7 co2=0.6")}; }),
                        "sum of the mole fractions");
    }

    void theGreyAbsorptionIsPutAsideAndComesBack() {
        const Settings flue = cubeWith("absorption=0.3 gas=smith");
        QCOMPARE(valueText(flue, "absorption"), "0");
        QCOMPARE(valueText(changed(flue, "mesh=:/data/brick-41.msh"), "absorption"), "0");
        QCOMPARE(valueText(changed(flue, "gas=bordbar gas=gray"), "absorption"), "0.3");
    }
};

WARPFIELD_SUITE(FlueGasTest)
#include "flue_gas_test.moc"
