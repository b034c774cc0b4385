// VTK's formats, cells that are no tetrahedra, and the formats that are only named.
#include "engine/formats/mesh/cell_split.h"
#include "engine/formats/mesh/mesh_reader.h"
#include "tests/support/meshes.h"
#include "tests/support/scene.h"

#include <QDir>
#include <QTemporaryDir>

#include <numeric>

using namespace warpfield;

namespace {

MeshFile meshIn(const QByteArray& bytes, const QString& name = "mesh") {
    return readMesh({bytes.constData(), static_cast<std::size_t>(bytes.size())}, name);
}

QStringList barFiles() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/data/vtk").entryInfoList({"meshio-*", "vtk-*"}))
        paths << file.filePath();
    return paths;
}

/// One tetrahedron, with more `sections` after its cells.
QByteArray legacyTetrahedron(const QByteArray& sections) {
    return "# vtk DataFile Version 2.0\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 4 float\n0 0 0 1 0 0 0 1 "
           "0 0 0 1\n"
           "CELLS 2 9\n4 0 1 2 3\n3 0 1 2\nCELL_TYPES 2\n10 5\n" +
           sections;
}

/// A box of side³ unit cubes, turned and numbered at random. A column of cubes along z is all prisms, or
/// else each of its cubes is a hexahedron or six pyramids. Half of the prisms and pyramids are written as
/// collapsed hexahedra.
rays::RawMesh splitMixedBox(int side, std::mt19937& random) {
    const int points = side + 1;
    std::vector<int> numbers(points * points * points + side * side * side);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::ranges::shuffle(numbers, random);
    rays::RawMesh mesh{std::vector<rays::Point>(numbers.size())};
    std::normal_distribution<double> normal;
    const rays::Point pole{normal(random), normal(random), normal(random)};
    const auto axes = rays::Axes<double>::around(1 / length(pole) * pole);
    const auto node = [&](int place, rays::Point point) {
        mesh.nodes[numbers[place]] = axes.toWorld(point);
        return numbers[place];
    };
    const auto add = [&](const CellCorners& plain, const std::array<int, 8>& collapsed) {
        const CellCorners cell = random() % 2 == 0 ? plain : CellCorners{CellShape::Hexahedron, collapsed};
        std::ranges::copy(tetrahedraOf(cell, mesh.nodes), std::back_inserter(mesh.cells));
    };
    bool ofPrisms = false;
    for (int cube = 0; cube < side * side * side; ++cube) {
        const int i = cube / side / side;
        const int j = cube / side % side;
        const int k = cube % side;
        const auto at = [&](int x, int y, int z) {
            return node(((i + x) * points + j + y) * points + k + z,
                        rays::Vector<int>{i + x, j + y, k + z}.as<double>());
        };
        const std::array n{at(0, 0, 0), at(1, 0, 0), at(1, 1, 0), at(0, 1, 0),
                           at(0, 0, 1), at(1, 0, 1), at(1, 1, 1), at(0, 1, 1)};
        ofPrisms = k == 0 ? random() % 3 == 0 : ofPrisms;
        if (ofPrisms) {
            for (const int b : {1, 3})
                add({CellShape::Prism, {n[0], n[b], n[2], n[4], n[b + 4], n[6]}},
                    {n[0], n[b], n[2], n[2], n[4], n[b + 4], n[6], n[6]});
        } else if (random() % 2 == 0) {
            add({CellShape::Hexahedron, n}, n);
        } else {
            const int tip = node(points * points * points + cube, {i + 0.5, j + 0.5, k + 0.5});
            for (const auto& [a, b, c, d] : {rays::Corners{0, 1, 2, 3},
                                             {4, 5, 6, 7},
                                             {0, 1, 5, 4},
                                             {1, 2, 6, 5},
                                             {2, 3, 7, 6},
                                             {3, 0, 4, 7}})
                add({CellShape::Pyramid, {n[a], n[b], n[c], n[d], tip}},
                    {n[a], n[b], n[c], n[d], tip, tip, tip, tip});
        }
    }
    return mesh;
}

} // namespace

class MeshFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void everyEncodingGivesTheSameBar_data() {
        QTest::addColumn<QString>("path");
        QCOMPARE(barFiles().size(), 18);
        for (const QString& path : barFiles() + QStringList(":/data/vtk/pieces.vtu"))
            QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }

    void everyEncodingGivesTheSameBar() {
        QFETCH(const QString, path);
        const auto bar = test::geometryOfFile(path);
        QVERIFY(bar->warnings.empty());
        VERIFY_NEAR(test::volumeOfMesh(bar->mesh), 3, 1e-12);
        VERIFY_NEAR(test::areaOfWall(*bar, path.contains("meshio") ? "1" : "left end"), 1, 1e-12);
        VERIFY_NEAR(test::areaOfWall(*bar, "2"), 1, 1e-12);
        VERIFY_NEAR(test::areaOfWall(*bar, "unnamed"), 12, 1e-12);
        QCOMPARE(bar->inputs.find("volumes")->value, Value(QStringList({"3", "4", "5"})));
        QCOMPARE(bar->arrayNames(), QStringList({"kappa", "T"}));
        QCOMPARE(bar->skippedData, QStringList("velocity"));
        for (int cell = 0; cell < std::ssize(bar->mesh.cells); ++cell)
            for (int corner = 0; corner < 4; ++corner) {
                QCOMPARE(bar->valueAtCorner(*bar->findArray("T"), cell, corner),
                         test::kelvinInBar(bar->mesh.nodes[bar->mesh.cells[cell][corner]]));
                QCOMPARE(bar->valueAtCorner(*bar->findArray("kappa"), cell, corner),
                         bar->mesh.rawCells[cell] + 1);
            }
    }

    void voxelsAndCellsOfHigherOrderGoByTheirCorners() {
        const auto bar = test::geometryOfFile(":/data/vtk/voxel-and-order2.vtu");
        VERIFY_NEAR(test::volumeOfMesh(bar->mesh), 2, 1e-12);
        VERIFY_NEAR(test::areaOfWall(*bar, "left end"), 1, 1e-12);
        VERIFY_NEAR(test::areaOfWall(*bar, "unnamed"), 9, 1e-12);
    }

    void splitCellsFitHoweverTheNodesAreNumbered() {
        std::mt19937 random(17);
        for (int round = 0; round < 300; ++round) {
            const rays::RawMesh raw = splitMixedBox(3, random);
            const rays::Mesh mesh = rays::connect(raw);
            QCOMPARE(mesh.cells.size(), raw.cells.size());
            VERIFY_NEAR(test::volumeOfMesh(mesh), 27, 1e-12);
            QCOMPARE(mesh.faces.size(), 6U * 9 * 2);
            for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
                QVERIFY(mesh.volume(cell) > 0.08);
        }
    }

    void aThinWarpedCellIsNotTurnedInsideOut() {
        std::mt19937 random(8);
        for (int round = 0; round < 200; ++round) {
            CellCorners cell{CellShape::Hexahedron, {0, 1, 2, 3, 4, 5, 6, 7}};
            std::ranges::shuffle(cell.nodes, random);
            rays::RawMesh raw{std::vector<rays::Point>(8)};
            for (int corner = 0; const double lift : {0.0, 1e-4})
                for (const rays::Point point : {rays::Point{0, 0, 0}, {1, 0, 0}, {1, 1, 0.1}, {0, 1, 0}})
                    raw.nodes[cell.nodes[corner++]] = point + rays::Point{0, 0, lift};
            std::ranges::copy(tetrahedraOf(cell, raw.nodes), std::back_inserter(raw.cells));
            VERIFY_NEAR(test::volumeOfMesh(rays::connect(raw)), 1e-4, 1e-15);
        }
    }

    void aTangledMeshIsNamed() {
        const QTemporaryDir folder;
        const QByteArray bar =
            test::contentsOf(":/data/vtk/vtk-42-text.vtk").replace("2.5 0.5 0.5", "2.5 0.5 1.5");
        const auto geometry = test::geometryOfFile(test::writeFile(folder.filePath("tangled.vtk"), bar));
        QCOMPARE(geometry->warnings.size(), 1U);
        VERIFY_CONTAINS(geometry->warnings[0].text, "2 of the tetrahedra are inside out");
    }

    void mixedCellsAtOneTemperatureExchangeNothing() {
        const QJsonObject results = test::resultsOf(test::scene(
            "cube", "mesh=:/data/vtk/meshio-zlib.vtu temperature=900 wall-temperature=900 rays=256"));
        QCOMPARE(results["lost_rays"], 0);
        QCOMPARE(results["wall_gain"], 0);
    }

    void arraysOfOneNameAreAllKept() {
        const MeshFile file =
            meshIn(legacyTetrahedron("POINT_DATA 4\nSCALARS T float\nLOOKUP_TABLE default\n1 2 3 4\nscalars "
                                     "t int 1\n5 5 5 5\nCELL_DATA 2\n"
                                     "FIELD f 4\nT 1 2 double\n7 nan\nregion 1 2 int\n1 1\ngmsh:physical 1 2 "
                                     "int\n8 -9\ngmsh:geometrical 1 2 int\n1 1\n"));
        QMap<QString, double> firstValues;
        for (const auto& [key, array] : file.data)
            firstValues[array.name] = array.values[0];
        QCOMPARE(firstValues, (QMap<QString, double>{{"T", 7}, {"T (nodes)", 1}, {"t", 5}, {"region", 1}}));
        QCOMPARE(file.volumes.at(0).name, "8");
        QCOMPARE(file.surfaces.at(0).name, "9");
    }

    void aFileThatWouldInflateTooFarIsRefused() {
        const auto claiming = [](quint32 blocks, quint32 blockSize) {
            const std::array<quint32, 4> header{blocks, blockSize, 0, 8};
            return R"(<VTKFile type="UnstructuredGrid" compressor="vtkZLibDataCompressor"><UnstructuredGrid>)"
                   R"(<Piece NumberOfPoints="1000000000" NumberOfCells="0"><Points><DataArray type="Float32" format="binary">)" +
                   QByteArray(reinterpret_cast<const char*>(header.data()), sizeof header).toBase64() +
                   "</DataArray></Points></Piece></UnstructuredGrid></VTKFile>";
        };
        VERIFY_CONTAINS(test::refusalOf([&] { meshIn(claiming(12, 1'000'000'000)); }), "the limit is 8 GiB");
        VERIFY_CONTAINS(test::refusalOf([&] { meshIn(claiming(1, 1'000'000)); }), "1,000 times");
    }

    void aFileThatIsNotReadIsRefusedByName_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const QByteArray& bytes, const char* words) {
            QTest::newRow(name) << bytes << words;
        };
        row("fluent.msh", "(0 \"Grid\")\n(2 3)\n", "a Fluent mesh");
        row("my part.inp", "*Heading\n", "`meshio convert 'my part.inp' out.vtu`");
        row("case.cgns", "\x89HDF\r\n", "a CGNS file");
        row("whole.vtu", R"(<VTKFile type="PUnstructuredGrid">)", "in parallel pieces");
        row("skin.vtk", "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\n", "has no volume");
        row("polyhedra", legacyTetrahedron("").replace("10 5", "42 5"), "vtkDataSetTriangleFilter");
        row("surface", legacyTetrahedron("").replace("10 5", "9 5"), "no tetrahedra or other solid cells");
        row("missing point", legacyTetrahedron("").replace("2 3\n", "2 4\n"), "cell 0 names point 4");
        row("few corners", legacyTetrahedron("").replace("10 5", "12 5"), "too few for its type 12");
        row("short array", legacyTetrahedron("POINT_DATA 3\nSCALARS T float\n1 2 3\n"),
            "3 values for 4 points");
        row("decimal comma", legacyTetrahedron("CELL_DATA 2\nSCALARS T float\n1,5 2\n"),
            "\"1,5\" stands where number 1");
        row("compressor", test::contentsOf(":/data/vtk/meshio-zlib.vtu").replace("ZLib", "Zstd"),
            "vtkZstdDataCompressor");
    }

    void aFileThatIsNotReadIsRefusedByName() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, words);
        VERIFY_CONTAINS(test::refusalOf([&] { meshIn(bytes, QTest::currentDataTag()); }), words);
    }

    void aVtuThatIsCutShortIsRefused() {
        for (const QString& path : barFiles().filter(".vtu")) {
            const QByteArray whole = test::contentsOf(path);
            const qsizetype end = whole.lastIndexOf(whole.contains("<Appended") ? "</Appended" : "</VTK") - 8;
            for (qsizetype size = 0; size < end; size += 23)
                QVERIFY2(!test::refusalOf([&] { meshIn(whole.left(size)); }).isEmpty(), qPrintable(path));
        }
    }

    void aDamagedFileIsRefusedOrNamesOnlyItsOwnNodes() {
        std::mt19937 random(4);
        for (const QString& path : barFiles())
            for (int round = 0; round < 150; ++round) {
                QByteArray bytes = test::contentsOf(path);
                bytes[static_cast<qsizetype>(random() % bytes.size())] =
                    static_cast<char>(round % 2 == 0 ? '0' + random() % 10 : random());
                MeshFile file;
                test::refusalOf([&] { file = meshIn(bytes); });
                for (int cell = 0; cell < file.cells.size(); ++cell)
                    for (const int node : file.cells.nodes(cell))
                        QVERIFY(node >= 0 && node < std::ssize(file.nodes));
            }
    }
};

WARPFIELD_SUITE(MeshFormatsTest)
#include "mesh_formats_test.moc"
