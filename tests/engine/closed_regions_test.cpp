// Sources that cancel in regions without a held point.
#include "engine/simulations/plate/problem.h"
#include "kernels/relax/balance.h"
#include "tests/support/conduction.h"

using namespace warpfield;
using test::closedPlate;

namespace {

bool trapsHeat(const Settings& settings) {
    return relax::findTrappedHeat(makePlate(settings, Processor::Cpu)).has_value();
}

double dropBetweenProbes(const QJsonObject& results, int first = 0) {
    return results["probes"][first]["value"].toDouble() - results["probes"][first + 1]["value"].toDouble();
}

} // namespace

class ClosedRegionsTest : public QObject {
    Q_OBJECT

private slots:
    /// The solution is x²/6 − x⁴/12, plus a constant.
    void aSourceWhoseIntegralIsZeroHasASolution() {
        for (const QString solver : {"jacobi", "gauss-seidel", "sor", "multigrid"}) {
            const QJsonObject results = test::resultsOf(
                closedPlate("size=33 stencil=5 source=x^2-1/3 stop=residual tolerance=1e-8 solver=" + solver),
                {{1, 0.5}, {0, 0.5}});
            QCOMPARE(results["ending"], "converged");
            VERIFY_NEAR(dropBetweenProbes(results), 1.0 / 12, 2e-4);
        }
        for (const QString changes :
             {"size=33", "size=33 precision=single", "size=200 precision=single",
              "size=100 tolerance=0 iterations=60", "size=100 tolerance=0 iterations=60 precision=single"})
            VERIFY_NEAR(dropBetweenProbes(test::resultsOf(closedPlate("stencil=5 source=x^2-1/3 " + changes),
                                                          {{1, 0.5}, {0, 0.5}})),
                        1.0 / 12, 2e-4);
    }

    void formulasThatCancelAreToldFromThoseThatDoNot() {
        for (const QString stencil : {"5", "9"}) {
            for (const QString source :
                 {"x^2-1/3", "exp(x+y)-(exp(1)-1)^2", "sin(pi*x)-2/pi", "sqrt(x)-2/3", "abs(x-0.3)-0.29",
                  "x<0.3?0.7:-0.3", "x<0.5?1:-1", "((x-0.5)^2+(y-0.5)^2<0.09)-0.09*pi"}) {
                const QString problem = QString("stencil=%1 source=%2").arg(stencil, source);
                for (const QString size : {"9", "16", "33", "100"})
                    QVERIFY2(!trapsHeat(closedPlate(problem + " size=" + size)),
                             qPrintable(problem + ' ' + size));
                QVERIFY2(trapsHeat(closedPlate(
                             QString("size=100 stencil=%1 source=(%2)+0.05").arg(stencil, source))),
                         qPrintable(problem));
            }
            for (const QString problem : {"size=3 source=1", "size=5 source=x^8", "size=33 source=x^2-0.33",
                                          "size=33 source=cos(2*pi*x)+0.005", "size=33 source=x-0.4999"})
                QVERIFY2(trapsHeat(closedPlate(problem + " stencil=" + stencil)), qPrintable(problem));
        }
    }

    void drawnSourcesThatCancelAreToldFromThoseThatDoNot() {
        const auto discs = [](const char* sink) {
            return QString("source=1 circle filled radius=0.1 0.27,0.31; source=%1").arg(sink);
        };
        for (const QString size : {"size=33", "size=50", "size=129"}) {
            for (const char* sink :
                 {"-1 circle filled radius=0.1 0.7,0.64", "-0.25 circle filled radius=0.2 0.7,0.64"})
                QCOMPARE(test::resultsOf(
                             closedPlate(size + " stop=residual tolerance=1e-10", discs(sink)))["ending"],
                         "converged");
            QVERIFY(trapsHeat(closedPlate(size, discs("-0.5 circle filled radius=0.1 0.7,0.64"))));
            QVERIFY(trapsHeat(closedPlate(size, discs("-0.9 circle filled radius=0.1 0.73,0.69"))));
        }
    }

    /// Each half has the solution of x − 1/4 between 0 and 1/2, which rises by 1/96.
    void eachClosedRegionMustBalanceByItself() {
        const QString wall = "insulator line 0.5,0 0.5,1";
        for (const QString solver : {"sor", "multigrid"}) {
            const QJsonObject results = test::resultsOf(
                closedPlate(
                    "size=65 source=x<0.5?x-0.25:x-0.75 stop=residual tolerance=1e-9 solver=" + solver, wall),
                {{0.48, 0.5}, {0, 0.5}, {1, 0.5}, {0.52, 0.5}});
            QCOMPARE(results["ending"], "converged");
            VERIFY_NEAR(dropBetweenProbes(results), 1.0 / 96, 1e-3);
            VERIFY_NEAR(dropBetweenProbes(results, 2), 1.0 / 96, 1e-3);
        }
        QCOMPARE(test::resultsOf(closedPlate("size=65 source=x-0.5", wall))["ending"], "no-solution");
    }

    void sweepsKeepSourcesThatCancelToOnePartInAMillion() {
        const auto share = [](const QString& solver) {
            const Settings settings = closedPlate("size=17 stencil=5 source=x-0.5+1e-8 solver=" + solver);
            return relax::SourceBalance(makePlate(settings, Processor::Cpu)).largestShare();
        };
        QCOMPARE(share("jacobi"), 0.0);
        VERIFY_NEAR(share("multigrid"), 4e-8, 1e-10);
    }
};

WARPFIELD_SUITE(ClosedRegionsTest)
#include "closed_regions_test.moc"
