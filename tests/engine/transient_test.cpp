// A plate in time, from its settings to its results, against closed forms.
#include "engine/run/replay.h"
#include "tests/support/conduction.h"

#include <numbers>

using namespace warpfield;
using test::conductionWith;
using test::numberAt;
using test::resultsOf;

namespace {

/// A steel bar, 100 mm long and 20 mm high, at 20 °C.
const QString steelBar = "--extent 0.1x0.02 --size 51 --material steel --initial 20 ";
constexpr double steelCapacity = 7800 * 450;

} // namespace

class TransientTest : public QObject {
    Q_OBJECT

private slots:
    /// The exact solution is quadratic in x, and the source allows for being taken at the middles of the
    /// cells. So the grid adds no error to that of the steps.
    void halvingTheStepQuartersTheError() {
        const auto errorWith = [](const QString& step) {
            const QString exact = "x^2*sin(t)";
            return numberAt(resultsOf(conductionWith(
                                QString("--size 33x5 --duration 2 --left insulated --right %1 --exact %1 "
                                        "--source (x^2-1/64^2)*cos(t)-2*sin(t) --time-step %2")
                                    .arg(exact, step))),
                            "error");
        };
        VERIFY_NEAR(std::log2(errorWith("0.2") / errorWith("0.1")), 2, 0.2);
    }

    void aSuddenlyHeatedFaceFollowsTheErrorFunctionAndNeverOvershoots() {
        for (const char* scheme : {"implicit", "explicit"}) {
            const QJsonObject results =
                resultsOf(conductionWith(steelBar + "--size 201 --left 100 --duration 20 --scheme " + scheme),
                          {{0.01, 0}});
            const double depth = 2 * std::sqrt(50 / steelCapacity * 20);
            VERIFY_NEAR(numberAt(results, "probes.0.value"), 20 + 80 * std::erfc(0.01 / depth), 0.02);
            const double flow = 0.02 * 50 * 80 * 2 / (std::sqrt(std::numbers::pi) * depth);
            VERIFY_NEAR(numberAt(results, "heat_flow.left"), -flow, 2e-3 * flow);
            QVERIFY(results["history"].toArray().size() > 20);
            for (const QJsonValue sample : results["history"].toArray())
                QVERIFY(sample["hottest"].toDouble() <= 100 + 1e-3 &&
                        sample["coldest"].toDouble() >= 20 - 1e-3);
        }
    }

    void aBriefPulseIsNotSteppedOver() {
        const QJsonObject results =
            resultsOf(conductionWith(steelBar + "--duration 1000 --left flux=1e6*(t>700)*(t<700.5)"));
        VERIFY_NEAR(numberAt(results, "balance.stored"), 1e6 * 0.02 * 0.5, 50);
        VERIFY_NEAR(numberAt(results, "time"), 1000, 0);
    }

    /// Nothing varies along y, so rounding alone would never start the fastest mode.
    void justPastTheLimitThatIsShownTheExplicitSchemeBlowsUp() {
        const QString bar = steelBar + "--left 100 --duration 200 --scheme explicit ";
        const double limit = numberAt(resultsOf(conductionWith(bar + "--iterations 1")), "stability_limit");
        VERIFY_NEAR(limit, 0.002 * 0.002 * steelCapacity / (4 * 50), 1e-6 * limit);
        const auto endingWith = [&](double share) {
            return resultsOf(conductionWith(bar + QString("--time-step %1").arg(share * limit)))
                .value("ending");
        };
        QCOMPARE(endingWith(0.98), "complete");
        QCOMPARE(endingWith(1.02), "diverged");
    }

    void drawingCarriesOnFromTheFieldAndItsTimeAndSaysSo() {
        const QString heated = steelBar + "--duration 100 --time-step 1 ";
        Session session(conductionWith(heated + "--source 1e5"));
        runUntil(session, 40, [] {});
        session.apply(
            conductionWith(heated + R"(--source 1e5 --shapes "source=2e5 rectangle filled 0,0 0.1,0.02")"));
        QCOMPARE(numberAt(test::jsonOf(session), "time"), 40.0);
        session.runToEnd();
        VERIFY_NEAR(numberAt(test::jsonOf(session), "hottest.value"),
                    20 + (40 * 1e5 + 60 * 3e5) / steelCapacity, 1e-5);
        QCOMPARE(test::warningsIn(test::jsonOf(session)), QStringList("changed-under-way"));

        session.reset();
        session.runToEnd();
        VERIFY_NEAR(numberAt(test::jsonOf(session), "balance.stored"), 100 * 3e5 * 0.1 * 0.02, 0.1);
        QCOMPARE(test::warningsIn(test::jsonOf(session)), QStringList());
    }

    void everySolverTakesTheSameCourseWithEqualBitsOnBothDevices() {
        const QString cooled =
            steelBar + R"(--left 100 --top "convection=500 radiation=0.8 ambient=20" --duration 50 )";
        const double byMultigrid = numberAt(resultsOf(conductionWith(cooled)), "balance.stored");
        for (const char* solver : {"jacobi", "gauss-seidel", "sor", "multigrid"}) {
            QSet<QString> checksums;
            for (const Processor processor : test::processors()) {
                const QJsonObject results = resultsOf(conductionWith(
                    cooled + QString("--solver %1 --device %2").arg(solver, test::nameOf(processor))));
                VERIFY_NEAR(numberAt(results, "balance.stored"), byMultigrid, 1e-3 * byMultigrid);
                checksums << results["checksum"].toString();
            }
            QCOMPARE(checksums.size(), 1);
        }
    }
};

WARPFIELD_SUITE(TransientTest)
#include "transient_test.moc"
