// The spelling of values by wall and by volume.
#include "engine/simulations/enclosure/walls.h"
#include "tests/support/enclosures.h"

#include <QTemporaryDir>

using namespace warpfield;
using namespace warpfield::test;

class AssignmentsTest : public QObject {
    Q_OBJECT

private slots:
    void theMeshDecidesWhatIsAName_data() {
        QTest::addColumn<bool>("onWalls");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("usual");
        QTest::addColumn<QString>("named");
        const auto row = [](bool onWalls, const char* typed, const char* usual, const char* named) {
            QTest::addRow("%d %s", onWalls, typed) << onWalls << typed << usual << named;
        };
        for (const bool onWalls : {true, false}) {
            row(onWalls, "300+x; top=900", "300+x", "top→900");
            row(onWalls, "z=0.5 ? 1 : 2", "z=0.5 ? 1 : 2", "");
            row(onWalls, "if(z=0.5, 1, 2)", "if(z=0.5, 1, 2)", "");
            row(onWalls, "z>=0.5 ? 1 : 2", "z>=0.5 ? 1 : 2", "");
            row(onWalls, "top=z=0.5 ? 1 : 2", "7", "top→z=0.5 ? 1 : 2");
            row(onWalls, "top=a=2*x", "7", "top=a→2*x");
            row(onWalls, "6=300+x", "7", "6→300+x");
            row(onWalls, "0.5=x ? 1 : 2", "0.5=x ? 1 : 2", "");
            row(onWalls, "6=1000", "7", "6→1000");
            row(onWalls, "ARRAY = Static Temperature", "array=Static Temperature", "");
            row(onWalls, "top=array=5; 6=array=\"T [K]\"", "7", "top→array=5 6→array=T [K]");
            row(onWalls, "'y'=300+x", "7", "y→300+x");
        }
        row(true, "y=300+x", "7", "y→300+x");
        row(true, "y=1=300+x", "7", "y=1→300+x");
        row(true, "top=0,5", "7", "top→0.5");
        row(false, "x=1", "x=1", "");
        row(false, "mesh or 5; top=mesh", "mesh or 5", "top→mesh");
    }

    void theMeshDecidesWhatIsAName() {
        QFETCH(bool, onWalls);
        QFETCH(QString, typed);
        const ValueRules rules = onWalls ? wallTemperatureRules : ValueRules{.takesMesh = true};
        const Assignments given = withAssignmentsText({"7"}, typed, rules);
        for (const Assignments& values : {given, withAssignmentsText({"8"}, assignmentsText(given), rules)}) {
            const Assignments settled = resolved(values, {"top", "top=a", "6", "y", "y=1"}, rules);
            QStringList named;
            for (const auto& [name, value] : settled.named)
                named << name + "→" + value;
            QTEST(settled.usual, "usual");
            QTEST(named.join(' '), "named");
        }
    }

    void aMistakeIsRefusedWithItsCause() {
        for (const auto& [changes, cause] :
             {std::pair{"temperature=core=1500", "There is no volume of gas \"core\""},
              {"temperature=array=T", "There is no array \"T\" for the temperature"},
              {"emissivity=top=array=soot", "There is no array \"soot\" for the emissivity"},
              {"emissivity=2*x", "The emissivity is 2 at (1, "},
              {"wall-temperature=6=1000", "There is no wall \"6\""},
              {"temperature=3=1000+x", "There is no volume of gas \"3\""},
              {"temperature=array=", "needs the name"},
              {"h2o=mesh", "only by its name"},
              {"wall=z=1", "needs a condition"},
              {"wall=z>1", "needs a name"},
              {"profile=1,2,3", "two different ends"}})
            VERIFY_CONTAINS(refusalOf([text = QString(changes)] { Session{cubeWith("size=2 " + text)}; }),
                            cause);
    }

    void aSceneWithEverySettingReopensAsItWas() {
        const QTemporaryDir folder;
        for (const char* changes : {"gas=bordbar h2o=0.2*x co2=0.1 pressure=1.05 absorption=0.1 at=cells "
                                    "mirror=left;back \"profile=0,0,0 1,1,1\"",
                                    "equilibrium=on heat-release=1e4 \"wall=a b=x=0.5;c=patch=1,0.5,0.5\" "
                                    "\"sheet=a b\" \"wall-flux=a b=0;c=-10*z\""}) {
            const Settings settings = cubeWith(QString("size=3 rays=40 ") + changes);
            saveScene(settings, folder.filePath("saved.toml"));
            const Settings reopened = loadScene(folder.filePath("saved.toml"));
            for (const Parameter& row : parameters(settings))
                QCOMPARE(row.value.format(reopened), row.value.format(settings));
            QCOMPARE(resultsOf(reopened)["checksum"], resultsOf(settings)["checksum"]);
        }
    }
};

WARPFIELD_SUITE(AssignmentsTest)
#include "assignments_test.moc"
