#include "engine/run/refinement_report.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace warpfield;

namespace {

const Refinement::Answer& answerNamed(const std::vector<Refinement::Answer>& answers, const QString& name) {
    return answers.at(std::ranges::find(answers, name, &Refinement::Answer::name) - answers.begin());
}

Results wallResults(double flow, double leak, double hottest, double probe) {
    Results results{.probes = {{{0, 0}, {{"value", probe, "K"}}}}};
    results.groups["heat_flow"] = {{"left", -flow, "W/m"}, {"top", leak, "W/m"}};
    results.groups["hottest"] = {{"value", hottest, "K"}, {"x", 0.0, "m"}};
    results.groups["coldest"] = {{"value", 300.0, "K"}, {"x", 0.0, "m"}};
    return results;
}

} // namespace

class RefinementTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeIsAShareOfTheLargestFlowOrOfTheRange() {
        const auto answers = compareAnswers(wallResults(48, 1e-3, 310, 304), wallResults(50, 2e-3, 310, 305));
        QCOMPARE(answers.size(), 5);
        QCOMPARE(answerNamed(answers, "heat_flow_left").change(), -2);
        QCOMPARE(answerNamed(answers, "heat_flow_left").share(), 0.04);
        QCOMPARE(answerNamed(answers, "heat_flow_top").share(), 2e-5); // Though it has doubled.
        QCOMPARE(answerNamed(answers, "probe1_value").share(), 0.1);
        QCOMPARE(answerNamed(answers, "probe1_value").unit, "K");
        VERIFY_CONTAINS(summaryOf({{}, {}, answers}), "The largest share is 10.0%, for probe1_value.");
    }

    void roundingOnAPlateOfOneTemperatureHasNoShare() {
        const auto answers =
            compareAnswers(wallResults(1e-13, 0, 300, 300), wallResults(-1e-13, 0, 300 + 1e-12, 300));
        QCOMPARE(answers.size(), 5);
        for (const Refinement::Answer& answer : answers)
            QVERIFY(std::isnan(answer.share()));
    }

    /// At second order the finer mesh has a quarter of the error, so the change is three quarters of it.
    void theChangeOfAFinIsWhatSecondOrderPromises() {
        // An edge that loses little makes the fin one-dimensional, with m² = h / (k t).
        Settings fin = test::scene("conduction", "extent=0.1x0.001 size=11x3 conductivity=200 left=100");
        setValue(fin, "top", "convection=80 ambient=0");
        const Refinement refinement = refine(fin);
        QCOMPARE(refinement.coarseSides, std::vector({11, 3}));
        QCOMPARE(refinement.fineSides, std::vector({21, 5}));

        const Refinement::Answer& base = answerNamed(refinement.answers, "heat_flow_left");
        QCOMPARE(base.unit, "W/m");
        const double m = std::sqrt(80 / (200 * 0.001));
        const double exact = -200 * 0.001 * m * 100 * std::tanh(m * 0.1);
        VERIFY_NEAR(base.change() / (exact - base.coarse), 0.75, 0.02);
    }

    void aGivenTimeStepIsHalvedWithTheSpacing() {
        const QString bar = "extent=1x0.125 conductivity=1 capacity=1 left=0 right=0 initial=sin(pi*x) "
                            "duration=0.1 ";
        const Refinement refinement = refine(test::scene("conduction", bar + "size=17 time-step=0.01"));
        const QJsonValue finer = test::resultsOf(test::scene("conduction", bar + "size=33 time-step=0.005"));
        const Refinement::Answer& peak = answerNamed(refinement.answers, "hottest_value");
        QCOMPARE(peak.fine, finer["hottest"]["value"].toDouble());
        QCOMPARE(answerNamed(refinement.answers, "balance_stored").fine,
                 finer["balance"]["stored"].toDouble());
        const double exact = std::exp(-0.1 * std::numbers::pi * std::numbers::pi);
        QVERIFY(std::abs(peak.fine - exact) < std::abs(peak.coarse - exact) / 3);
        VERIFY_NEAR(peak.scale, 1, 1e-9); // The range at the start, and not what is left of it.
    }

    void aRunThatWasCutShortIsWarnedOf() {
        const auto codesWith = [](const QString& changes) {
            QStringList codes;
            for (const Warning& warning : refine(test::scene("laplace", "size=9 " + changes)).warnings)
                codes << warning.code;
            return codes;
        };
        QVERIFY(codesWith("iterations=100").contains("cut-short"));
        QCOMPARE(codesWith("iterations=10000"), QStringList());
    }

    void whatCannotBeComparedIsRefused() {
        VERIFY_CONTAINS(test::refusalOf([] { refine(loadScene("cube")); }), "cannot be halved");
        QVERIFY_THROWS_EXCEPTION(RunError, refine(test::scene("conduction", "size=9 source=1")));
    }
};

WARPFIELD_SUITE(RefinementTest)
#include "refinement_test.moc"
