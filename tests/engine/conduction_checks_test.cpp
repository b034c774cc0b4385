// What a plate in metres refuses, what it warns of, and the spellings that it takes.
#include "tests/support/conduction.h"

using namespace warpfield;
using test::conductionWith;

namespace {

const QString smallSquare = "--extent 0.1x0.1 --size 21 ";

QJsonObject smallSquareWith(const QString& flags) {
    return test::resultsOf(conductionWith(smallSquare + flags));
}

} // namespace

class ConductionChecksTest : public QObject {
    Q_OBJECT

private slots:
    void refusesWithCauseAndPlace_data() {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* flags, const QString& message) {
            QTest::newRow(flags) << flags << message;
        };
        row("--conductivity 0.05-x", "conductivity is -0.0025 at x = 0.0525, y = 0.0025");
        row(R"(--shapes "conductivity=0 name=gap rectangle filled 0.05,0 0.1,0.1")",
            R"(conductivity of "gap" is 0 at x = 0.0525)");
        row("--capacity 0 --duration 1", "capacity is 0 at x = 0.0025");
        row("--capacity -5", "capacity is -5");
        row("--extent none --capacity -5", "capacity is -5");
        row("--right -274", "-274 at x = 0.1, y = 0, but must not be below absolute zero");
        row("--extent none --unit K --right -1", "-1 at x = 1, y = 0, but must not be below absolute zero");
        row(R"(--unit K --top "convection=5 ambient=-1")", "ambient temperature is -1");
        row("--material steel --duration 1 --initial -300", "initial temperature is -300");
        row("--material steel --duration 10 --left -100*t", ", t = 2.");
        row(R"(--unit none --top "radiation=0.9 ambient=20")", "top edge radiates");
        row(R"(--top "radiation=1.5 ambient=20")", "emissivity is 1.5");
        row(R"(--top "convection=-5 ambient=20")", "coefficient is -5");
        row("--top convection=5", "needs the temperature of the surroundings");
        row(R"(--top "convektion=5 ambient=1")", R"("convektion" is not a word of an edge)");
        row("--material stele", R"(the nearest is "steel")");
        row("--conductivity 1+t", "cannot vary in time");
        row("--extent 100mmx20mm", "in metres");
        row(R"(--shapes "fixed=1 name=top brush 0,0")", "choose another");
    }

    void refusesWithCauseAndPlace() {
        QFETCH(QString, flags);
        QFETCH(QString, message);
        VERIFY_CONTAINS(test::refusalOf([&] { smallSquareWith(flags); }), message);
    }

    void warnsOfOneThing_data() {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("code");
        const auto row = [](const char* flags, const QString& code) {
            QTest::newRow(flags) << flags << code;
        };
        row(R"(--left 0 --shapes "material=air rectangle filled 0.05,0 0.051,0.1")", "unresolved-length");
        row(R"(--left 0 --shapes "material=air rectangle filled 0.05,0 0.062,0.1")", "unresolved-length");
        row(R"(--left 0 --shapes "material=air line 0.05,0 0.06,0.1")", "unresolved-length");
        row("--left 100 --material wood --duration 1", "unresolved-length");
        row(R"(--left 0 --shapes "material=air rectangle filled 10,10 20,20")", "unused-shape");
        row(R"(--shapes "insulator rectangle filled 0,0 1,1")", "no-solid");
        row("--left 1 --duration 1", "missing-capacity");
        row("--left 1+t", "unused-time");
        row("--left flux=5 --right flux=-5", "no-level");
        row("--left 0 --right flux=-1e6", "below-absolute-zero");
        row("--left 100 --material steel --duration 100 --time-step 50", "long-step");
        row("--left 100*sin(t) --material steel --duration 100 --time-step 5", "long-step");
        row("--left 100 --material steel --duration 100 --scheme explicit --time-step 1", "unstable-step");
        row("--left 100 --material steel --duration 100 --iterations 5", "stopped-early");
    }

    void warnsOfOneThing() {
        QFETCH(QString, flags);
        QFETCH(QString, code);
        QCOMPARE(test::warningsIn(smallSquareWith(flags)), QStringList(code));
    }

    void theSizeThatIsOfferedForAThinLayerMakesItExact() {
        Session session(conductionWith(
            smallSquare +
            R"(--left 1 --right 0 --shapes "conductivity=0.01 rectangle filled 0.05,0 0.051,0.1")"));
        session.apply(changed(session.settings(), session.simulation().warnings().at(0).changes));
        session.runToEnd();
        QCOMPARE(test::warningsIn(test::jsonOf(session)), QStringList());
        VERIFY_NEAR(test::numberAt(test::jsonOf(session), "heat_flow.right"), 0.1 / (0.099 + 0.001 / 0.01),
                    1e-7);
    }

    void theSizeThatIsOfferedAlsoMeetsTheTipOfAFin() {
        const Session session(conductionWith(R"(--extent 0.2x0.1 --size 257 --left 1
                                                --shapes "material=steel rectangle filled 0,0.045 0.15,0.055")"));
        QCOMPARE(session.simulation().warnings().at(0).changes,
                 "size=281"); // Then the lines are 5/7 mm apart.
    }

    void theDefaultsMoveToWhatAGeneralPlateCanServeAndCannotBeMovedBack() {
        const Settings general = test::scene("plate", "conductivity=2");
        QCOMPARE(valueText(general, "stencil") + ' ' + valueText(general, "precision"), "5 double");
        for (const auto& [change, reason] :
             {std::pair{"stencil=9", "5 points"}, {"precision=single", "double"}})
            VERIFY_CONTAINS(
                test::refusalOf([&general, text = change] { checkObstacles(changed(general, text)); }),
                reason);
    }

    void spellingsOfOneProblemGiveTheSameBits_data() {
        QTest::addColumn<QString>("flags");
        for (const char* flags :
             {R"(--top "AMBIENT = 20, Convection = 7,5")", R"(--top "convection=5*1.5 ambient=10 + 10")",
              R"(--top "convection=7.5; ambient=20")", "--extent 0,1×0,1", "--material Stainless_Steel",
              R"x(--shapes "fixed=80(circle)filled radius=0.02(0.05,0.05)")x",
              R"x(--shapes "circle filled radius=0.02 Fixed = 80(0.05, 0.05)")x",
              R"x(--shapes "fixed=8(2*5) name='hot core' circle filled radius=0.02 0.05,0.05")x"})
            QTest::newRow(flags) << flags;
    }

    void spellingsOfOneProblemGiveTheSameBits() {
        QFETCH(QString, flags);
        const QString plain = R"(--material stainless-steel --top "convection=7.5 ambient=20" )";
        const QString core = R"(--shapes "fixed=80 circle filled radius=0.02 0.05,0.05" )";
        QCOMPARE(smallSquareWith(plain + (flags.startsWith("--shapes") ? "" : core) + flags)["checksum"]
                     .toString(),
                 smallSquareWith(plain + core)["checksum"].toString());
    }
};

WARPFIELD_SUITE(ConductionChecksTest)
#include "conduction_checks_test.moc"
