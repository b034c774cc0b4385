// Results go back onto the mesh in the order of its file.
#include "engine/formats/mesh/mesh_reader.h"
#include "engine/simulations/enclosure/mesh/names.h"
#include "kernels/rays/enclosure.h"
#include "tests/support/meshes.h"
#include "tests/support/program.h"
#include "tests/support/scene.h"

#include <QTemporaryDir>

using namespace warpfield;

namespace {

/// A finished run, with its field read back.
struct MeshRun {
    Session session;
    MeshFile field;

    explicit MeshRun(const QString& changes) : session(test::scene("cube", "rays=64 " + changes)) {
        session.runToEnd();
        field = readMesh(test::fieldAs(session, "vtu").toStdString(), "field.vtu");
    }

    [[nodiscard]] const std::vector<double>& operator[](const QString& array) const {
        return field.data.at(array).values;
    }
};

/// The cells under each heading of a CSV that has no commas within them.
QMap<QString, QStringList> columnsOfCsv(const QString& csv) {
    QStringList lines = csv.split('\n', Qt::SkipEmptyParts);
    const QStringList headings = lines.takeFirst().split(',');
    QMap<QString, QStringList> columns;
    for (const QString& line : lines)
        for (int column = 0; const QString& cell : line.split(','))
            columns[headings.value(column++)] << cell;
    return columns;
}

} // namespace

class MeshOutputTest : public QObject {
    Q_OBJECT

private slots:
    void aVtkFileKeepsItsNodesCellsAndUnit() {
        for (const QString path :
             {":/data/vtk/vtk-raw.vtu", ":/data/vtk/pieces.vtu", ":/data/vtk/voxel-and-order2.vtu"}) {
            const MeshFile input = readMeshFile(path);
            const MeshRun run("mesh-scale=0.5 mesh=" + path);
            QVERIFY(run.field.nodes == input.nodes);
            for (int cell = 0; cell < run.field.cells.size(); ++cell) {
                const bool added = cell >= input.cells.size();
                QCOMPARE(run.field.cells.type(cell), added ? 5 : input.cells.type(cell));
                QVERIFY(added || std::ranges::equal(run.field.cells.nodes(cell), input.cells.nodes(cell)));
            }
            for (std::size_t node = 0; node < input.nodes.size(); ++node)
                VERIFY_NEAR(run["temperature"][node], test::kelvinInBar(input.nodes[node]), 1e-3);
        }
    }

    /// In a thin gas between cold walls, div q is 4κσT⁴, and κ tells the cells apart.
    void eachCellHasItsOwnMeanAndTheMeansAddUp() {
        const MeshRun run(
            "mesh=:/data/vtk/vtk-raw.vtu at=cells mesh-scale=1e-6 temperature=1000 emissivity=1");
        const auto table = columnsOfCsv(test::fieldAs(run.session, "csv"));
        QCOMPARE(table["cell"].join(' '), "1 2 3 5 6 7 8 9 10 11");
        double loss = 0;
        for (int row = 0; row < table["cell"].size(); ++row) {
            const int cell = table["cell"][row].toInt();
            QCOMPARE(run["absorption"][cell], cell + 1);
            VERIFY_NEAR(run["source"][cell] / (4 * rays::stefanBoltzmann * 1e12), cell + 1, 1e-3);
            QCOMPARE(table["source"][row].toDouble(), run["source"][cell]);
            loss += run["source"][cell] * table["volume"][row].toDouble();
        }
        VERIFY_NEAR(loss / test::jsonOf(run.session)["gas_loss"].toDouble(), 1, 1e-9);
        VERIFY_NEAR(table["x"][3].toDouble(), 2.125,
                    1e-12); // A pyramid's centroid is a quarter of the way up.
        QVERIFY(std::isnan(run["source"][0]) && std::isnan(run["flux"][1]));
    }

    void errorsOfMeansAddInQuadrature() {
        const MeshRun run("mesh=:/data/vtk/vtk-raw.vtu at=cells");
        double variance = 0;
        for (const int cell : {1, 2, 3, 5, 6, 7, 8, 9, 10, 11})
            variance += std::pow(run["source_error"][cell] * run["volume"][cell], 2);
        VERIFY_NEAR(std::sqrt(variance) / test::jsonOf(run.session)["gas_loss_error"].toDouble(), 1, 1e-6);
    }

    /// In equilibrium 4σT⁴ = G at every point, and so for the means too if T is the root of the mean of T⁴.
    void aTemperatureThatIsFoundIsAveragedByItsPower() {
        const MeshRun run("mesh=:/data/vtk/vtk-raw.vtu at=cells rays=4096 equilibrium=on absorption=0.5 "
                          "wall-temperature=2=1000");
        for (const int cell : {1, 2, 5}) {
            const double kelvin = run["temperature"][cell];
            VERIFY_NEAR(4 * rays::stefanBoltzmann * std::pow(kelvin, 4) / run["incident"][cell], 1, 1e-6);
            // To first order, so the two differ by about the relative error itself.
            const double relative = run["incident_error"][cell] / run["incident"][cell];
            VERIFY_NEAR(4 * run["temperature_error"][cell] / kelvin / relative, 1, relative);
        }
    }

    void aSolidHasNoValues() {
        const MeshRun atNodes("mesh=:/data/vtk/vtk-raw.vtu solid=5");
        for (int node = 0; node < 17; ++node)
            QCOMPARE(std::isnan(atNodes["incident"][node]), node >= 12);
        const MeshRun atCells("mesh=:/data/vtk/vtk-raw.vtu solid=4 at=cells");
        const auto table = columnsOfCsv(test::fieldAs(atCells.session, "csv"));
        for (int row = 0; row < 10; ++row)
            QCOMPARE(table["source"].at(row).isEmpty(), table["region"].at(row) == "4");
    }

    void aGmshFileKeepsItsTagsAndItsNames() {
        const MeshFile input = readMeshFile(":/data/brick-41-binary-order2.msh");
        const MeshRun run("mesh=:/data/brick-41-binary-order2.msh mesh-scale=2");
        const auto table = columnsOfCsv(test::fieldAs(run.session, "csv"));
        QCOMPARE(table["node"].size(), std::ssize(input.nodes));
        for (int node = 0; node < std::ssize(input.nodes); ++node) {
            QCOMPARE(table["node"][node].toLongLong(), input.nodeTags[node]);
            QVERIFY(run.field.nodes[node] == 2 * input.nodes[node]);
            QVERIFY(run["incident"][node] > 0);
        }
        QCOMPARE(namesOf(run.field.surfaces), QStringList({"hot floor", "rest", "unnamed"}));
        QCOMPARE(run.field.volumes.at(0).name, input.volumes.at(0).name);
    }

    void bothSidesOfASheetGoOut() {
        const MeshRun run(
            "mesh=:/data/sheet.msh sheet=shield absorption=0 emissivity=1 wall-temperature=hot=1000");
        double area = 0;
        for (int cell = 0; cell < run.field.cells.size(); ++cell) {
            const auto at = [&](int corner) { return run.field.nodes[run.field.cells.nodes(cell)[corner]]; };
            if (run.field.cells.type(cell) != 5 || at(0).z != 0.5 || at(1).z != 0.5 || at(2).z != 0.5)
                continue;
            const double upwards = cross(at(1) - at(0), at(2) - at(0)).z / 2;
            QCOMPARE(run["flux"][cell] > 0, upwards < 0);
            area += std::abs(upwards);
        }
        VERIFY_NEAR(area, 2, 1e-12);
    }

    void theFacesAddUpToTheirWallsAndTheProfileGoesOut() {
        const QTemporaryDir folder;
        const test::Outcome outcome =
            test::runProgram("run cube --size 3 --rays 64 --wall @lid=z=1 --wall-temperature @lid=600 --json "
                             "--faces faces.csv "
                             "--profile \"0.5,0.5,0 0.5,0.5,1\" --profile-csv line.csv",
                             folder.path());
        VERIFY_DONE(outcome);
        const QJsonObject results = outcome.json();
        const auto faces = columnsOfCsv(test::contentsOf(folder.filePath("faces.csv")));
        QCOMPARE(faces["wall"].size(), 48);
        double heat = 0;
        for (int row = 40; row < 48; ++row) {
            QCOMPARE(faces["wall"][row], "\"'@lid\"");
            QCOMPARE(faces["nz"][row], "-1");
            VERIFY_NEAR(faces["temperature"][row].toDouble(), 600, 1e-3);
            QVERIFY(faces["node1"][row].toInt() > 18);
            heat += faces["flux"][row].toDouble() * faces["area"][row].toDouble();
        }
        VERIFY_NEAR(heat / results["walls"][5]["flux"].toDouble(), 1, 1e-9);

        const auto line = columnsOfCsv(test::contentsOf(folder.filePath("line.csv")));
        QCOMPARE(line["distance"].size(), results["profile"].toArray().size());
        QCOMPARE(line["source_error"].at(1).toDouble(), results["profile"][1]["source_error"].toDouble());
        QCOMPARE(test::runProgram("run cube --profile-csv line.csv", folder.path()).status, 2);
    }

    void aHandInKeepsADataFileThatHasTheNameOfOneOfItsOwn() {
        const QTemporaryDir folder;
        const QByteArray points = "x,y,z,T\n0,0,0,900\n1,1,1,900\n";
        test::writeFile(folder.filePath("field.csv"), points);
        const test::Outcome outcome = test::runProgram(
            "run cube --size 2 --rays 32 --data field.csv --picture-size 200 --report out", folder.path());
        VERIFY_DONE(outcome);
        QCOMPARE(test::contentsOf(folder.filePath("out/data-field.csv")), points);
        VERIFY_CONTAINS(test::contentsOf(folder.filePath("out/scene.toml")), "data-field.csv");
        QCOMPARE(columnsOfCsv(test::contentsOf(folder.filePath("out/faces.csv")))["wall"].size(), 12);
        QCOMPARE(columnsOfCsv(test::contentsOf(folder.filePath("out/walls.csv")))["peak_at_z"].last(), "1");
    }
};

WARPFIELD_SUITE(MeshOutputTest)
#include "mesh_output_test.moc"
