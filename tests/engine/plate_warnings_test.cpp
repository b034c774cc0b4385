#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <cmath>

using namespace warpfield;

namespace {

/// A plate of 17 × 17 points whose bottom is held at `offset`, and whose top rises to `offset + scale`.
struct DrawnCase {
    static constexpr int n = 17;
    double offset = 0;
    double scale = 1;
    double source = 0; ///< In units of the scale.
    bool nine = false;
    QRect insulator; ///< Of grid points.

    [[nodiscard]] QString changes() const {
        const auto place = [](QPoint point) {
            return exactText(point.x() / 16.0) + ',' + exactText(point.y() / 16.0);
        };
        return QString("size=17 left=insulated right=insulated bottom=%1 top=%1+%2*x source=%3 stencil=%4 "
                       "shapes=insulator(rectangle)filled(%5)(%6)")
            .arg(exactText(offset), exactText(scale), exactText(source * scale), nine ? "9" : "5",
                 place(insulator.topLeft()), place(insulator.bottomRight()));
    }

    /// One row for each point, with its right-hand side last, for (u − offset) / scale.
    [[nodiscard]] std::vector<std::vector<double>> equations() const {
        std::vector rows(n * n, std::vector<double>(n * n + 1));
        for (int point = 0; point < n * n; ++point) {
            const int i = point % n;
            const int j = point / n;
            std::vector<double>& row = rows[point];
            if (j == 0 || j == n - 1 || insulator.contains(i, j)) {
                row[point] = 1;
                row.back() = j == n - 1 ? i / 16.0 : 0;
                continue;
            }
            const double share = i == 0 || i == n - 1 ? 0.5 : 1; // Of a whole cell.
            row.back() = (nine ? 6 : 1) * share * source / 256;
            for (int near = 0; near < 9; ++near) {
                const int x = i + near % 3 - 1;
                const int y = j + near / 3 - 1;
                if (near == 4 || x < 0 || x >= n || insulator.contains(x, y))
                    continue;
                const double link = x != i && y != j ? (nine ? 1 : 0) : (nine ? 4 : 1) * (x == i ? share : 1);
                row[point] += link;
                row[y * n + x] -= link;
            }
        }
        return rows;
    }

    /// By Gaussian elimination within the band.
    [[nodiscard]] std::vector<double> solved() const {
        auto rows = equations();
        const auto bandEnd = [](int row) { return std::min(row + n + 2, n * n); };
        for (int pivot = 0; pivot < n * n; ++pivot)
            for (int row = pivot + 1; row < bandEnd(pivot); ++row) {
                const double factor = rows[row][pivot] / rows[pivot][pivot];
                for (int column = pivot; column < bandEnd(pivot); ++column)
                    rows[row][column] -= factor * rows[pivot][column];
                rows[row].back() -= factor * rows[pivot].back();
            }
        std::vector<double> u(rows.size());
        for (int row = n * n - 1; row >= 0; --row) {
            u[row] = rows[row].back();
            for (int column = row + 1; column < bandEnd(row); ++column)
                u[row] -= rows[row][column] * u[column];
            u[row] /= rows[row][row];
        }
        return u;
    }
};

const QString kelvinPlate = "size=65 top=301 bottom=300 left=insulated right=insulated ";

} // namespace

class PlateWarningsTest : public QObject {
    Q_OBJECT

private slots:
    void aRunThatIsFarOffSaysSoAndItsRemedyWorks_data() {
        QTest::addColumn<QString>("changes");
        QTest::addColumn<double>("middle");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("frozen in kelvin")
            << "top=301 bottom=300 left=insulated right=insulated" << 300.5 << 0.02;
        QTest::newRow("a weak source") << "top=0 bottom=0 left=0 right=0 source=0.1" << 0.0073671 << 0.00015;
        QTest::newRow("microvolts by SOR")
            << "size=65 top=1e-6 bottom=0 solver=sor omega=1.2" << 2.5e-7 << 1e-9;
        QTest::newRow("a loose multigrid") << "size=65 bottom=1e6 top=1e6+0.01 left=insulated "
                                              "right=insulated solver=multigrid precision=double "
                                              "stop=residual tolerance=1e-4"
                                           << 1e6 + 0.005 << 1e-5;
    }

    void aRunThatIsFarOffSaysSoAndItsRemedyWorks() {
        QFETCH(QString, changes);
        QFETCH(double, middle);
        QFETCH(double, tolerance);
        for (const Processor processor : test::processors()) {
            Session session(test::scene("plate", changes + " device=" + test::nameOf(processor)));
            session.runToEnd();
            const Results doubted = session.results();
            QCOMPARE(doubted.warnings.size(), 1);
            QCOMPARE(doubted.warnings[0].code, "far-from-solution");
            VERIFY_CONTAINS(doubted.warnings[0].text, "--solver multigrid");

            const QJsonObject mended =
                test::resultsOf(changed(session.settings(), doubted.warnings[0].changes), {{0.5, 0.5}});
            VERIFY_NEAR(mended["probes"][0]["value"].toDouble(), middle, tolerance);
            QCOMPARE(test::warningsIn(mended), QStringList());
        }
    }

    void aPlateThatTheCheckSolvesInOneCycleRaisesNoAlarm() {
        for (const Processor processor : test::processors())
            for (const char* size : {"3", "4", "3x5"}) {
                const QJsonObject results = test::resultsOf(test::scene(
                    "plate", QString("stencil=5 top=300 left=300 right=300 bottom=400.5 size=%1 device=%2")
                                 .arg(size, test::nameOf(processor))));
                QCOMPARE(test::warningsIn(results), QStringList());
                QVERIFY(results["error_estimate"].toDouble(1) < 1e-3);
            }
    }

    void everyPlateIsNearItsDirectSolutionOrWarns() {
        QRandomGenerator random(14);
        const auto power = [&](int low, int high) { return std::pow(10.0, random.bounded(low, high + 1)); };
        const QStringList solvers = words("jacobi gauss-seidel sor multigrid");
        std::array<int, 2> counts{}; // Of the silent runs, and of those that warn.
        for (int trial = 0; trial < 160; ++trial) {
            const DrawnCase drawn{random.bounded(3) == 0 ? 0 : (1 - 2 * random.bounded(2)) * power(0, 6),
                                  power(-6, 6), 5.0 * random.bounded(-1, 2), random.bounded(2) == 1,
                                  QRect(random.bounded(0, 4), random.bounded(2, 9), random.bounded(1, 13),
                                        random.bounded(1, 6))};
            const QString changes =
                QString("%1 solver=%2 precision=%3 stop=%4 tolerance=%5 report-every=10 device=%6")
                    .arg(drawn.changes(), solvers[trial % 4], trial / 4 % 2 == 0 ? "single" : "double",
                         random.bounded(2) == 0 ? "update" : "residual", exactText(power(-9, -3)),
                         test::nameOf(test::processors()[trial / 8 % test::processors().size()]));
            Session session(test::scene("plate", changes));
            session.runToEnd();
            const Results results = session.results();

            const std::vector<double> exact = drawn.solved();
            const std::vector<double> field =
                asDoubles(session.simulation().dataset().pointArrays[0].read(0, std::ssize(exact)));
            double distance = 0;
            for (std::size_t point = 0; point < exact.size(); ++point)
                distance =
                    std::fmax(distance, std::abs((field[point] - drawn.offset) / drawn.scale - exact[point]));
            const double range = std::ranges::max(exact) - std::ranges::min(exact);
            const bool warns = !results.warnings.empty();
            QVERIFY2(warns ? distance > 0.005 * range : distance <= 0.02 * range, qPrintable(changes));
            // The held values are themselves rounded to double precision.
            const double rounding = 1e-6 + 1e-15 * std::abs(drawn.offset) / drawn.scale;
            QVERIFY2(std::abs(results.quantities.number("error_estimate") / drawn.scale - distance) <=
                         0.01 * distance + rounding,
                     qPrintable(changes));
            ++counts[warns ? 1 : 0];
        }
        QVERIFY(counts[0] >= 30 && counts[1] >= 30);
    }

    void aFloatingRegionOrAnEvenFieldIsNoError() {
        const QString room =
            "size=33 solver=sor precision=double tolerance=1e-12 top=301 bottom=300 left=300 right=300 "
            "shapes=insulator(rectangle)(0.25,0.25)(0.75,0.75)";
        const QString heatedAndCooled = ";source=9(rectangle)filled(0.3125,0.5)(0.375,0.625);source=-9("
                                        "rectangle)filled(0.5,0.375)(0.5625,0.5)";
        for (const QString& changes :
             {room, room + heatedAndCooled, QString("size=17 top=20 bottom=20 left=20 right=20")}) {
            const QJsonObject results = test::resultsOf(test::scene("plate", changes));
            QCOMPARE(test::warningsIn(results), QStringList());
            QVERIFY(results["error_estimate"].toDouble(1) < 1e-3);
        }
    }

    void onlyARunThatClaimsAnAnswerIsCheckedAndOnlyOnce() {
        Session session(test::scene("plate", kelvinPlate + "iterations=50"));
        session.runToEnd();
        QVERIFY(!session.simulation().review({}));
        QVERIFY(test::jsonOf(session)["error_estimate"].isNull());

        session.apply(changed(session.settings(), "iterations=1e6 tolerance=0.1"));
        session.runToEnd();
        const double seconds = session.simulation().seconds();
        const QString checksum = session.simulation().checksum();
        QVERIFY(session.simulation().review({}) && !session.simulation().review({}));
        QCOMPARE(session.simulation().warnings().size(), 1);
        QCOMPARE(session.simulation().seconds(), seconds);
        QCOMPARE(session.simulation().checksum(), checksum);

        session.apply(changed(session.settings(), "tolerance=1e-3"));
        QVERIFY(session.simulation().warnings().empty());
    }

    void sourcesThatHadToBeChangedToCancelSaySo() {
        const auto warningsAt = [](const QString& size) {
            return test::warningsIn(test::resultsOf(test::scene(
                "plate",
                "stencil=5 solver=multigrid precision=double top=insulated bottom=insulated left=insulated "
                "right=insulated source=x^2-1/3 size=" +
                    size)));
        };
        QCOMPARE(warningsAt("5"), QStringList("imbalance"));
        QCOMPARE(warningsAt("33"), QStringList());
    }

    /// RayWarningsTest has those with a mesh.
    void noBuiltInSceneWarnsAtItsDefaults() {
        for (const QString& name : sceneNames())
            if (!offers(loadScene(name), "mesh"))
                QVERIFY2(test::warningsIn(test::resultsOf(loadScene(name))).empty(), qPrintable(name));
    }

    void aFormulaThatTheGridCannotFollowIsNamed_data() {
        QTest::addColumn<QString>("changes");
        QTest::addColumn<QString>("named"); // Empty if the grid follows it.
        const QString real = "conductivity=2 top=0 bottom=0 ";
        const QString disc = "source=(x-.5)^2+(y-.5)^2<0.0025?1000:0 ";
        QTest::newRow("a disc, doubled") << disc + "size=9"
                                         << "source";
        QTest::newRow("a disc, missed") << real + disc + "size=9"
                                        << "source";
        QTest::newRow("the disc on a fine grid") << real + disc + "size=257"
                                                 << "";
        QTest::newRow("a needle") << "size=129 source=exp(-((x-.31)^2+(y-.73)^2)/1e-9)"
                                  << "source";
        QTest::newRow("a thin foil") << "size=65 conductivity=0.301<y<0.302?0.01:100"
                                     << "conductivity";
        QTest::newRow("a thin wire") << "size=65 conductivity=0.301<x<0.302?1000:1"
                                     << "conductivity";
        QTest::newRow("a joint on a grid line") << "size=5 conductivity=x<0.5?1:1000"
                                                << "";
        QTest::newRow("a hot spot on an edge") << "size=17 top=0.4<x<0.41?900:300"
                                               << "top edge";
        QTest::newRow("a late spot") << real + "size=17 duration=0.01 source=t>0.002&&0.4<x<0.401?1:0"
                                     << "source";
        QTest::newRow("a smooth wave") << "size=9 source=sin(pi*x)*sin(pi*y)"
                                       << "";
        QTest::newRow("a pole that is none") << "size=33 source=sin(x-.3)/(x-.3)"
                                             << "";
    }

    void aFormulaThatTheGridCannotFollowIsNamed() {
        QFETCH(QString, changes);
        QFETCH(QString, named);
        const std::vector<Warning> warnings = Session(test::scene("plate", changes)).simulation().warnings();
        QCOMPARE(warnings.size(), named.isEmpty() ? 0 : 1);
        for (const Warning& warning : warnings)
            VERIFY_CONTAINS(warning.text, named + " changes too much");
    }

    void aBandOfHeatWarnsIfTheGridMissesItsWidth() {
        QRandomGenerator random(16);
        for (int round = 0; round < 60; ++round) {
            const int cells = random.bounded(8, 80);
            const double from = 0.1 + random.bounded(0.5);
            const double to = from + 0.3 * std::pow(random.generateDouble(), 2);
            const double taken = (std::floor(to * cells) - std::floor(from * cells)) / cells;
            const double fault = std::abs(taken - (to - from)) / std::max(taken, to - from);
            const QString changes =
                QString("size=%1 source=%2<x<%3").arg(cells + 1).arg(exactText(from), exactText(to));
            if (std::abs(fault - 0.05) > 0.005)
                QVERIFY2(Session(test::scene("plate", changes)).simulation().warnings().empty() ==
                             (fault < 0.05),
                         qPrintable(changes));
        }
    }
};

WARPFIELD_SUITE(PlateWarningsTest)
#include "plate_warnings_test.moc"
