// Properties of the heat flows of seeded random drawings.
#include "engine/simulations/plate/conditions/materials.h"
#include "tests/support/conduction.h"

#include <random>

using namespace warpfield;
using test::numberAt;

namespace {

/// Draws on a plate that is 1 wide and 0.5 high.
class RandomDrawing {
public:
    explicit RandomDrawing(unsigned seed) : random_(seed) {}

    QString generalFlags() {
        const QStringList edges{"insulated", "15", "flux=300", "convection=12 ambient=40",
                                "radiation=0.7 convection=4 flux=-20 ambient=-10"};
        return QString(
                   R"(--extent 1x0.5 --size 41 --material brick --right "convection=30 ambient=5" --top "%1" )"
                   R"(--bottom "%2" --geometry %3 )")
                   .arg(pick(edges), pick(edges), pick({"plane", "axisymmetric"})) +
               shapes({"material=" + pick(materialNames()), "material=" + pick(materialNames()), "erase",
                       "conductivity=3+x source=900", "fixed=60", "source=400", "convection=20 ambient=70"});
    }

    QString uniformFlags() {
        return QString("--size 41x21 --right 1 --top %1 --bottom %2 --source %3 --stencil %4 ")
                   .arg(pick({"insulated", "x^2"}), pick({"insulated", "2"}), pick({"0", "5*x*y"}),
                        pick({"5", "9"})) +
               shapes({"fixed=3", "source=40", "erase", "insulator"});
    }

private:
    QString pick(const QStringList& choices) {
        return choices[static_cast<qsizetype>(random_() % choices.size())];
    }
    QString point() {
        return QString("%1,%2")
            .arg(0.01 * static_cast<double>(random_() % 101))
            .arg(0.01 * static_cast<double>(random_() % 51));
    }

    QString shapes(const QStringList& inks) {
        QString flags;
        for (int count = 0; count < 4; ++count) {
            const QString form = pick({"rectangle filled", "line width=0.06", "circle filled radius=0.1"});
            flags += QString(R"(--shapes "%1 %2 )").arg(pick(inks), form);
            flags += point();
            flags += (form.startsWith("circle") ? QString() : ' ' + point()) + "\" ";
        }
        return flags;
    }

    std::mt19937 random_;
};

/// What the listed flows fail to account for, over all the heat that passes.
double unaccountedShare(const QJsonObject& results) {
    double net = numberAt(results, "balance.storing") - numberAt(results, "balance.generated");
    double gross = std::abs(numberAt(results, "balance.generated"));
    for (const QJsonValue flow : results["heat_flow"].toObject()) {
        net += flow.toDouble();
        gross += std::abs(flow.toDouble());
    }
    return net / std::max(gross, 1.0);
}

} // namespace

class HeatAccountTest : public QObject {
    Q_OBJECT

private slots:
    void randomDrawingsBalance_data() {
        QTest::addColumn<QString>("flags");
        for (unsigned seed = 1; seed <= 30; ++seed) {
            QTest::addRow("general %u", seed) << RandomDrawing(seed).generalFlags();
            QTest::addRow("uniform %u", seed) << RandomDrawing(seed).uniformFlags() + "--tolerance 1e-13";
        }
        for (unsigned seed = 1; seed <= 8; ++seed)
            QTest::addRow("in time %u", seed)
                << RandomDrawing(seed).generalFlags() + "--duration 1e5 --time-step 1e4";
    }

    void randomDrawingsBalance() {
        QFETCH(QString, flags);
        const QJsonObject results = test::resultsOf(test::conductionWith(flags));
        QVERIFY2(std::abs(unaccountedShare(results)) <= 1e-8,
                 qPrintable(QString("%1 with %2").arg(unaccountedShare(results)).arg(flags)));
    }

    void aSmallDifferenceInKelvinsAcrossCopperAndAirKeepsItsDigits() {
        const QJsonObject results = test::resultsOf(test::conductionWith(
            R"(--extent 0.1x0.1 --size 201 --material copper --unit K --left 300 --right 301
               --shapes "material=air rectangle filled 0.02,0 0.07,0.1")"));
        const double flow = 0.1 / (0.05 / 380 + 0.05 / 0.025);
        VERIFY_NEAR(numberAt(results, "heat_flow.left"), flow, 1e-5 * flow);
        VERIFY_NEAR(numberAt(results, "heat_flow.right"), -flow, 1e-5 * flow);
        QVERIFY(results["converged"].toBool() && results["iterations"].toInt() <= 15);
    }

    void materialsSideBySideShareTheHeatByTheirConductance() {
        const QJsonObject results = test::resultsOf(test::conductionWith(
            R"(--geometry axisymmetric --extent 0.02x0.1 --size 11 --bottom 50 --top 0
               --shapes "material=glass rectangle filled 0,0 0.02,0.1"
               --shapes "material=copper name=rod rectangle filled 0,0 0.01,0.05"
               --shapes "material=copper name=rod rectangle filled 0,0.05 0.01,0.1")"));
        const double rodArea = std::numbers::pi * 0.01 * 0.01;
        VERIFY_NEAR(numberAt(results, "heat_through.rod"), 380 * rodArea * 500, 1e-4);
        VERIFY_NEAR(numberAt(results, "heat_through.shape1"), 1 * 3 * rodArea * 500, 1e-6);
    }
};

WARPFIELD_SUITE(HeatAccountTest)
#include "heat_account_test.moc"
