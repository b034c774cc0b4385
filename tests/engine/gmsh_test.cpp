#include "engine/formats/mesh/cell_split.h"
#include "engine/formats/mesh/mesh_reader.h"
#include "engine/simulations/enclosure/mesh/names.h"
#include "kernels/rays/enclosure.h"
#include "kernels/rays/shapes.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <random>
#include <sys/stat.h>

using namespace warpfield;
using test::contentsOf;
using test::resultsOf;
using test::scene;

namespace {

const QStringList bricks{":/data/brick-22.msh", ":/data/brick-22-binary.msh", ":/data/brick-41.msh",
                         ":/data/brick-41-binary-order2.msh"};

std::int64_t scrambledTag(std::size_t index) {
    return static_cast<std::int64_t>(index * 7919 % 100003) * 1000 + 5;
}

/// Format 2.2, with scrambled numbers and with half of the cells inside out.
QByteArray mshOf(const rays::RawMesh& mesh) {
    QString text = QString("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n%1\n").arg(mesh.nodes.size());
    for (std::size_t node = 0; node < mesh.nodes.size(); ++node) {
        const auto [x, y, z] = mesh.nodes[node];
        text +=
            QString("%1 %2 %3 %4\n").arg(scrambledTag(node)).arg(exactText(x), exactText(y), exactText(z));
    }
    text += QString("$EndNodes\n$Elements\n%1\n").arg(mesh.cells.size());
    for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
        text += QString("%1 4 2 0 1").arg(scrambledTag(cell));
        for (const int corner : cell % 2 == 0 ? rays::Corners{0, 1, 2, 3} : rays::Corners{1, 0, 2, 3})
            text += ' ' + QString::number(scrambledTag(mesh.cells[cell][corner]));
        text += '\n';
    }
    return (text + "$EndElements\n").toUtf8();
}

QByteArray dataSection(const QString& section, const QString& name, const std::vector<double>& values) {
    QString text = QString("$%1\n1\n\"%2\"\n1\n0.0\n3\n0\n1\n%3\n").arg(section, name).arg(values.size());
    for (std::size_t index = 0; index < values.size(); ++index)
        text += QString("%1 %2\n").arg(scrambledTag(index)).arg(exactText(values[index]));
    return (text + "$End" + section + '\n').toUtf8();
}

MeshFile read(const QByteArray& bytes) {
    return readMesh({bytes.constData(), static_cast<std::size_t>(bytes.size())}, "test.msh");
}

rays::RawMesh tetrahedraIn(const MeshFile& file) {
    rays::RawMesh mesh{file.nodes};
    for (int cell = 0; cell < file.cells.size(); ++cell)
        std::ranges::copy(tetrahedraOf(file, cell), std::back_inserter(mesh.cells));
    return mesh;
}

} // namespace

class GmshTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    Settings sceneOf(const QByteArray& mesh, const QString& changes = {}) {
        return scene("cube", "mesh=" + test::writeFile(folder_.filePath("test.msh"), mesh) + ' ' + changes);
    }

private slots:
    void everyFormatGivesTheSameWallsAndTheSameLoads() {
        const QJsonObject builtIn = resultsOf(scene("cube", "size=3 extent=2x1x1 rays=8192"));
        for (const QString& path : bricks) {
            const QJsonObject results = resultsOf(scene("cube", "rays=4096 mesh=" + path));
            QCOMPARE(results["cells"], tetrahedraIn(read(contentsOf(bricks.back()))).cells.size() * 1.0);
            for (const auto& [wall, name, area] :
                 {std::tuple{0, "hot floor", 2}, {1, "rest", 6}, {2, "unnamed", 2}}) {
                QCOMPARE(results["walls"][wall]["name"], name);
                VERIFY_NEAR(results["walls"][wall]["area"].toDouble(), area, 1e-12);
            }
            const QJsonValue floor = results["walls"][0];
            VERIFY_NEAR(
                floor["flux"].toDouble(), builtIn["walls"][4]["flux"].toDouble(),
                4 * std::hypot(floor["flux_error"].toDouble(), builtIn["walls"][4]["flux_error"].toDouble()));
        }
    }

    void format20HasNamesWithoutDimensions() {
        const MeshFile file =
            read("$MeshFormat\n2.0 0 8\n$EndMeshFormat\n"
                 "$PhysicalNames\n2\n7 \"2nd floor\"\n8 \"gas\"\n$EndPhysicalNames\n"
                 "$Nodes\n4\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n$EndNodes\n$Elements\n3\n"
                 "1 2 3 7 1 0 1 2 3\n2 2 3 -7 2 0 1 2 4\n3 4 3 8 1 0 1 2 3 4\n$EndElements\n");
        QCOMPARE(namesOf(file.surfaces), QStringList{"2nd floor"});
        QCOMPARE(file.surfaces[0].cells.size(), 2U);
        QCOMPARE(namesOf(file.volumes), QStringList{"gas"});
    }

    void binaryFormat40AndShortSizesAreRead() {
        const auto bytes = [](auto... numbers) {
            return (QByteArray(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
        };
        const auto file = [&](const QByteArray& format, const QByteArray& nodes, const QByteArray& elements) {
            return read("$MeshFormat\n" + format + '\n' + bytes(1) + "\n$EndMeshFormat\n$Nodes\n" + nodes +
                        "\n$EndNodes\n$Elements\n" + elements + "\n$EndElements\n");
        };
        for (const MeshFile& found :
             {file("4 1 8",
                   bytes(1L, 4L, 9, 3, 0, 4L, 1, 0., 0., 0., 2, 1., 0., 0., 3, 0., 2., 0., 4, 0., 0., 3.),
                   bytes(1L, 1L, 9, 3, 4, 1L, 1, 1, 2, 3, 4)),
              file("4.1 1 4",
                   bytes(1, 4, 1, 4, 3, 9, 0, 4, 1, 2, 3, 4, 0., 0., 0., 1., 0., 0., 0., 2., 0., 0., 0., 3.),
                   bytes(1, 1, 1, 1, 3, 9, 4, 1, 1, 1, 2, 3, 4))})
            VERIFY_NEAR(rays::connect(tetrahedraIn(found)).volume(0), 1, 1e-12);
    }

    void textAsEditorsSaveItReadsTheSame() {
        for (const QString& path : {bricks[0], bricks[2]}) {
            const QByteArray clean = contentsOf(path);
            const MeshFile expected = read(clean);
            for (const QByteArray& variant :
                 {QByteArray(clean).replace("\n", "\r\n"), QByteArray(clean).replace("\n", "\r"),
                  QByteArray(clean).replace("\n", " \n\n"), QByteArray("\xEF\xBB\xBF" + clean),
                  QByteArray("A title\n" + clean.trimmed()),
                  QByteArray(clean + "$Notes\nSystem \"rm\"\n$EndNotes\n")}) {
                const MeshFile found = read(variant);
                QVERIFY(found.nodes == expected.nodes &&
                        tetrahedraIn(found).cells == tetrahedraIn(expected).cells);
                QCOMPARE(namesOf(found.surfaces), namesOf(expected.surfaces));
            }
        }
    }

    void sliversLoseNoRayAtAnyScaleOrDistance() {
        const rays::RawMesh original = tetrahedraIn(read(contentsOf(":/data/slivers.msh")));
        const QString effort = test::hasGpu() ? "scattering=1 rays=100000" : "scattering=1 rays=256";
        std::optional<QJsonValue> first;
        for (const auto& [units, offset] : {std::pair{1.0, 0.0}, {1000.0, 0.0}, {1.0, 5e6}}) {
            rays::RawMesh moved = original;
            for (rays::Point& node : moved.nodes)
                node = units * node + rays::Point{offset, -offset, offset};
            const QJsonObject results =
                resultsOf(sceneOf(mshOf(moved), effort + " mesh-scale=" + exactText(1 / units)));
            QVERIFY(results["rays"].toDouble() >= (test::hasGpu() ? 1e8 : 2e5));
            QCOMPARE(results["lost_rays"], 0);
            const QJsonValue wall = results["walls"][0];
            first = first.value_or(wall);
            VERIFY_NEAR(wall["flux"].toDouble(), (*first)["flux"].toDouble(),
                        4 * std::sqrt(2) * wall["flux_error"].toDouble());
        }
    }

    void theFilesDataServeUnlessAFormulaIsGiven() {
        const rays::RawMesh mesh = rays::makeShape(rays::Shape::Box, {4, 4, 4}, {1, 1, 1});
        std::vector<double> kelvins;
        for (const rays::Point node : mesh.nodes)
            kelvins.push_back(600 * std::pow(1 + 9 * node.x, 0.25)); // It is T⁴ that is interpolated.
        const QByteArray file = mshOf(mesh) + dataSection("NodeData", "Temperature", kelvins) +
                                dataSection("ElementData", "kappa", std::vector(mesh.cells.size(), 2.5));
        const auto source = [&](const QString& changes) {
            return resultsOf(sceneOf(file, "rays=1 probe-rays=4096 " + changes),
                             {{0.4, 0.3, 0.2}})["probes"][0]["source"]
                .toDouble();
        };
        VERIFY_NEAR(source("") / source("temperature=600*(1+9*x)^0.25 absorption=2,5"), 1, 1e-5);
        QVERIFY(source("temperature=0") == 0);
        VERIFY_CONTAINS(test::refusalOf([&] { source("scattering=mesh"); }),
                        "no node or element data named scattering");

        kelvins.pop_back();
        const Settings incomplete = sceneOf(mshOf(mesh) + dataSection("NodeData", "T", kelvins));
        VERIFY_CONTAINS(test::refusalOf([&] { Session{incomplete}; }),
                        "missing from the mesh file at (1, 1, 1)");
    }

    void dataAtTheCornersOfElementsAreInterpolatedAndMayJump() {
        const rays::RawMesh mesh = rays::makeShape(rays::Shape::Box, {3, 3, 3}, {1, 1, 1});
        QString section = QString("$ElementNodeData\n1\n\"T\"\n1\n0\n3\n0\n1\n%1\n").arg(mesh.cells.size());
        for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
            const bool upper =
                std::ranges::any_of(mesh.cells[cell], [&](int node) { return mesh.nodes[node].z > 0.7; });
            section += QString("%1 4").arg(scrambledTag(cell));
            for (const int corner : cell % 2 == 0 ? rays::Corners{0, 1, 2, 3} : rays::Corners{1, 0, 2, 3}) {
                const rays::Point node = mesh.nodes[mesh.cells[cell][corner]];
                section += ' ' + exactText(600 * std::pow((upper ? 6 : 1) + 9 * node.x + 2 * node.y, 0.25));
            }
            section += '\n';
        }
        const QByteArray file = mshOf(mesh) + section.toUtf8() + "$EndElementNodeData\n";
        const QJsonObject read =
            resultsOf(sceneOf(file, "rays=1 probe-rays=1024"), {{0.4, 0.3, 0.501}, {0.7, 0.1, 0.499}});
        VERIFY_NEAR(read["probes"][0]["temperature"].toDouble(), 600 * std::pow(6 + 3.6 + 0.6, 0.25), 1e-9);
        VERIFY_NEAR(read["probes"][1]["temperature"].toDouble(), 600 * std::pow(1 + 6.3 + 0.2, 0.25), 1e-9);
        QCOMPARE(read["inputs"]["temperature"], "element node data \"T\"");
    }

    void aCellInTwoVolumesCountsOnceAndHasTheDataOfEitherCopy() {
        rays::RawMesh mesh = rays::makeShape(rays::Shape::Box, {2, 2, 2}, {1, 1, 1});
        const std::vector<rays::Corners> cells = mesh.cells;
        std::ranges::copy(cells, std::back_inserter(mesh.cells));
        std::vector<double> kelvins(mesh.cells.size(), 1000);
        std::fill_n(kelvins.begin() + 3, cells.size(), std::nan(""));
        const QJsonObject results =
            resultsOf(sceneOf(mshOf(mesh) + dataSection("ElementData", "T", kelvins), "rays=256"));
        QCOMPARE(results["cells"], 6);
        QVERIFY(!test::warningsIn(results).contains("overlapping-volumes"));
        VERIFY_NEAR(results["wall_gain"].toDouble(), 104000, 10000);
    }

    void aBadMeshIsRefusedWithItsCauseAndItsCure_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("words");
        const QByteArray head = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n";
        const QByteArray nodes =
            head + "$Nodes\n6\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n5 0 0 2\n6 0 0 3\n$EndNodes\n$Elements\n";
        const auto row = [](const char* name, const QByteArray& file, const char* words) {
            QTest::newRow(name) << file << words;
        };
        row("empty", "", "empty");
        row("a script", "Point(1) = {0, 0, 0};\nSystem \"touch ran\";\n", "not a Gmsh mesh");
        row("old format", "$MeshFormat\n3 0 8\n$EndMeshFormat\n", "msh41");
        row("only surfaces", nodes + "1\n1 2 0 1 2 3\n$EndElements\n", "Physical Volume");
        row("an unknown element", nodes + "1\n1 999 0 1 2 3 4\n$EndElements\n", "unknown type 999");
        row("a missing node", nodes + "1\n1 4 0 1 2 3 9\n$EndElements\n", "line 15: element 1 names node 9");
        row("a node twice", nodes + "2\n1 4 0 1 2 3 4\n2 4 0 1 2 3 3\n$EndElements\n", "one node twice");
        row("overlaps", nodes + "3\n1 4 0 1 2 3 4\n2 4 0 1 2 3 5\n3 4 0 1 2 3 6\n$EndElements\n", "overlap");
        row("a decimal comma", head + "$Nodes\n1\n1 0,5 0 0\n$EndNodes\n",
            "\"0,5\" stands where a number should");
        row("a huge count", head + "$Nodes\n999999999999\n1 0 0 0\n$EndNodes\n", "cut short");
    }

    void aBadMeshIsRefusedWithItsCauseAndItsCure() {
        QFETCH(QByteArray, file);
        QFETCH(QString, words);
        VERIFY_CONTAINS(test::refusalOf([&] { Session{sceneOf(file)}; }), words);
    }

    void aVastFileAndAPipeAreRefusedUnread() {
        const Settings settings = sceneOf({});
        QVERIFY(QFile::resize(settings.as<RaySettings>().mesh, qint64{17} << 30));
        VERIFY_CONTAINS(test::refusalOf([&] { Session{settings}; }), "limit of 16 GiB");
        QVERIFY(QFile::remove(settings.as<RaySettings>().mesh) &&
                mkfifo(qPrintable(settings.as<RaySettings>().mesh), 0600) == 0);
        VERIFY_CONTAINS(test::refusalOf([&] { Session{settings}; }), "not a plain file");
        QVERIFY(QFile::remove(settings.as<RaySettings>().mesh));
    }

    void aFileCutAnywhereIsRefused() {
        for (const QString& path : bricks) {
            const QByteArray whole = contentsOf(path);
            for (qsizetype size = whole.indexOf("$Elements") + 10; size < whole.size() - 1; size += 7)
                VERIFY_CONTAINS(test::refusalOf([&] { read(whole.left(size)); }), "cut short");
            for (qsizetype size = 0; size < whole.indexOf("$Elements"); size += 5)
                QVERIFY(!test::refusalOf([&] { read(whole.left(size)); }).isEmpty());
        }
    }

    void aDamagedFileIsRefusedOrGivesASoundMesh() {
        std::mt19937 random(9);
        for (int round = 0; round < 2000; ++round) {
            QByteArray file = contentsOf(bricks[round % 4]);
            file[static_cast<qsizetype>(random() % file.size())] =
                static_cast<char>(round % 2 == 0 ? '0' + random() % 10 : random());
            rays::Mesh mesh;
            if (test::refusalOf([&] { mesh = rays::connect(tetrahedraIn(read(file))); }).isEmpty())
                QCOMPARE(
                    std::ranges::count_if(std::span(mesh.neighbours.front().data(), 4 * mesh.cells.size()),
                                          [](int next) { return next < 0; }),
                    std::ssize(mesh.faces));
        }
    }
};

WARPFIELD_SUITE(GmshTest)
#include "gmsh_test.moc"
