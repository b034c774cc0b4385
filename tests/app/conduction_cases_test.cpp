// The standard cases of conduction, typed at the real program with its default settings.
#include "tests/support/conduction.h"
#include "tests/support/program.h"

using namespace warpfield;

namespace {

struct Expectation {
    QString path;
    double value;
    double tolerance;
};

using Expectations = std::vector<Expectation>;

void addCase(const char* name, const QString& flags, const Expectations& expectations) {
    QTest::newRow(name) << flags << expectations;
}

} // namespace

class ConductionCasesTest : public QObject {
    Q_OBJECT

private slots:
    void holdWithEqualBitsAndNoWarning_data() {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<Expectations>("expectations");
        addCase("NAFEMS T2",
                R"(--extent 0.1x0.002 --size 101 --unit K --conductivity 55.6 --left 1000
                   --right "radiation=0.98 ambient=300" --probe 0.1,0.001)",
                {{"probes.0.value", 927.004, 0.01}});
        addCase("NAFEMS T2 in Celsius",
                R"(--extent 0.1x0.002 --size 101 --conductivity 55.6 --left 726.85
                   --right "radiation=0.98 ambient=26.85" --probe 0.1,0.001)",
                {{"probes.0.value", 927.004 - 273.15, 0.01}});
        addCase("NAFEMS T3",
                R"(--extent 0.1x0.002 --size 201 --conductivity 35 --capacity 3171600 --left 0
                   --right 100*sin(pi*t/40) --initial 0 --duration 32 --probe 0.08,0.001)",
                {{"probes.0.value", 36.6031, 0.03}, {"time", 32, 1e-9}});
        addCase("NAFEMS T4",
                R"(--extent 0.6x1 --size 241 --conductivity 52 --bottom 100 --probe 0.6,0.2
                   --right "convection=750 ambient=0" --top "convection=750 ambient=0")",
                {{"probes.0.value", 18.2538, 0.02}});
        addCase("two layers",
                R"(--extent 0.15x0.05 --size 31 --conductivity 0.8 --probe 0.1,0.025
                   --shapes "conductivity=0.04 rectangle filled 0.1,0 0.15,0.05"
                   --left "convection=8 ambient=20" --right "convection=25 ambient=-5")",
                {{"heat_flow.right", 0.8116883, 1e-6},
                 {"heat_flow.left", -0.8116883, 1e-6},
                 {"probes.0.value", 15.941558, 1e-5}});
        addCase("a quenched cylinder",
                R"(--geometry axisymmetric --extent 0.04x0.06 --size 81 --conductivity 20 --capacity 3.9e6
                   --right "convection=800 ambient=30" --top "convection=800 ambient=30" --initial 850
                   --duration 120 --probe 0,0)",
                {{"probes.0.value", 452.084, 0.3}});
        addCase("a core in a shield",
                R"(--size 1025 --shapes "fixed=0 name=shield rectangle filled 0,0 1,1"
                   --shapes "erase circle filled radius=0.45 0.5,0.5"
                   --shapes "fixed=1 name=core circle filled radius=0.1 0.5,0.5")",
                {{"heat_flow.core", -4.177, 0.04}, {"heat_flow.shield", 4.177, 0.04}});
    }

    void holdWithEqualBitsAndNoWarning() {
        QFETCH(QString, flags);
        QFETCH(Expectations, expectations);
        QSet<QString> checksums;
        for (const Processor processor : test::processors()) {
            const test::Outcome outcome = test::runProgram(
                QString("run conduction --json --strict --device %1 %2").arg(test::nameOf(processor), flags));
            VERIFY_DONE(outcome);
            for (const auto& [path, value, tolerance] : expectations)
                VERIFY_NEAR(test::numberAt(outcome.json(), path), value, tolerance);
            checksums << outcome.json()["checksum"].toString();
        }
        QCOMPARE(checksums.size(), 1);
    }

    void heatWithNoWayOutHasNoSolution() {
        const test::Outcome outcome = test::runProgram(
            "run conduction --json --extent 0.1x0.1 --size 21 --material steel --top flux=500");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json()["ending"], "no-solution");
    }
};

WARPFIELD_SUITE(ConductionCasesTest)
#include "conduction_cases_test.moc"
