// Arrays that come from another mesh or from a CSV of points.
#include "engine/formats/mesh/point_table.h"
#include "engine/simulations/enclosure/mesh/cloud_sampler.h"
#include "tests/support/meshes.h"

#include <QTemporaryDir>

using namespace warpfield;

namespace {

std::vector<rays::Point> latticeOf(std::array<int, 3> counts, rays::Point first, rays::Point step) {
    std::vector<rays::Point> points;
    for (int i = 0; i < counts[0]; ++i)
        for (int j = 0; j < counts[1]; ++j)
            for (int k = 0; k < counts[2]; ++k)
                points.push_back(first + rays::Point{i * step.x, j * step.y, k * step.z});
    return points;
}

rays::Point randomPointIn(double low, double high, std::mt19937& random) {
    std::uniform_real_distribution<double> place(low, high);
    return {place(random), place(random), place(random)};
}

/// The largest difference between the array T and the bar's temperature at the nearest point of `data`.
double largestMiss(const Geometry& geometry, rays::Point data = {3, 1, 1}) {
    double miss = 0;
    for (int cell = 0; cell < std::ssize(geometry.mesh.cells); ++cell)
        for (int corner = 0; corner < 4; ++corner) {
            const auto [x, y, z] = geometry.mesh.nodes[geometry.mesh.cells[cell][corner]];
            const double expected =
                test::kelvinInBar({std::min(x, data.x), std::min(y, data.y), std::min(z, data.z)});
            const double difference =
                std::abs(geometry.valueAtCorner(*geometry.findArray("T"), cell, corner) - expected);
            miss = std::isnan(difference) ? HUGE_VAL : std::max(miss, difference);
        }
    return miss;
}

} // namespace

class DataFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static RaySettings boxWithData(const QString& path, rays::Point extent = {3, 1, 1}) {
        RaySettings settings;
        settings.size = {7, 4, 5};
        settings.extent = extent;
        settings.data = path;
        return settings;
    }

    QString csvOf(const std::vector<rays::Point>& points, const QString& header = "x,y,z,T",
                  double units = 1) {
        QString text = header + '\n';
        for (const rays::Point point : points)
            text +=
                pointText(units * point) + ',' + QString::number(test::kelvinInBar(point), 'g', 17) + '\n';
        return test::writeFile(folder_.filePath("points.csv"), text.toUtf8());
    }

private slots:
    void aCloudReproducesALinearFieldAndNeverOvershoots() {
        std::mt19937 random(5);
        std::vector<rays::Point> scattered(3000);
        std::ranges::generate(scattered, [&] { return randomPointIn(0, 1, random); });
        for (const auto& points : {scattered, latticeOf({6, 6, 6}, {}, {0.2, 0.2, 0.2}),
                                   latticeOf({3, 3, 201}, {}, {0.5, 0.5, 0.005})}) {
            const CloudSampler sampler(points, 1);
            for (int round = 0; round < 1000; ++round) {
                const rays::Point inside = randomPointIn(0.1, 0.9, random);
                VERIFY_NEAR(
                    sampler.blendAt(inside).of([&](int point) { return test::kelvinInBar(points[point]); }),
                    test::kelvinInBar(inside), 1e-9);
                const double step =
                    sampler.blendAt(randomPointIn(-1, 2, random)).of([](int point) { return point % 2; });
                QVERIFY(step >= -1e-12 && step <= 1 + 1e-12);
            }
        }
    }

    /// On a lattice of spacing h, the Delaunay interpolant of |p|² errs by at most 3h²/4, in the middle of a
    /// cube.
    void aCloudUsesTheNearestPoints() {
        std::mt19937 random(6);
        const std::vector points = latticeOf({11, 11, 11}, {}, {0.1, 0.1, 0.1});
        const CloudSampler sampler(points, 1);
        for (int round = 0; round < 1000; ++round) {
            const rays::Point point = randomPointIn(0, 1, random);
            VERIFY_NEAR(
                sampler.blendAt(point).of([&](int index) { return dot(points[index], points[index]); }),
                dot(point, point), 0.0075);
        }
    }

    void anotherMeshGivesItsNodesLinearlyAndItsCellsWhole() {
        const auto box = makeGeometry(boxWithData(":/data/vtk/vtk-raw.vtu"), {});
        QVERIFY(box->warnings.empty());
        QVERIFY(largestMiss(*box) < 1e-9);
        for (int cell = 0; cell < std::ssize(box->mesh.cells); ++cell)
            if (const auto [x, y, z] = box->mesh.centroid(cell); x < 2 && std::abs(x - 1 - y) > 1e-6)
                QCOMPARE(box->valueAtCorner(*box->findArray("kappa"), cell, 0), x < 1       ? 2
                                                                                : y < x - 1 ? 3
                                                                                            : 4);
        QCOMPARE(box->inputs.text("data"), "vtk-raw.vtu");
        QCOMPARE(box->inputs.number("data_points"), 17);
    }

    void pointsOutsideTheDataAreCountedAndTakeTheRim() {
        for (const QString& path :
             {QString(":/data/vtk/vtk-raw.vtu"), csvOf(latticeOf({13, 7, 5}, {}, {0.25, 1.0 / 6, 0.25}))}) {
            const auto longer = makeGeometry(boxWithData(path, {6, 1, 1}), {});
            QVERIFY(largestMiss(*longer) < 1e-9);
            QCOMPARE(longer->warnings.at(0).code, "outside-data");
            VERIFY_CONTAINS(longer->warnings[0].text,
                            path.endsWith("csv")
                                ? "60 of the mesh's 140 nodes lie well outside the data, by up to 3"
                                : "216 of the mesh's 432 cells lie well outside the data, by up to 2.75");
        }
    }

    void theCentresOfCellsCoverTheirMesh() {
        const QString path = csvOf(latticeOf({12, 4, 4}, {0.125, 0.125, 0.125}, {0.25, 0.25, 0.25}));
        QVERIFY(makeGeometry(boxWithData(path), {})->warnings.empty());
    }

    void dataThatLieElsewhereAreRefusedWithBothBoxes() {
        const QString path = csvOf(latticeOf({2, 2, 2}, {10, 0, 0}, {1, 1, 1}));
        VERIFY_CONTAINS(
            test::refusalOf([&] { makeGeometry(boxWithData(path), {}); }),
            "between (10, 0, 0) and (11, 1, 1) m, and the mesh between (0, 0, 0) and (3, 1, 1) m");
    }

    void theScaleAppliesUnlessTheHeadingsHaveAUnit() {
        const std::vector points = latticeOf({2, 2, 2}, {}, {3, 1, 1});
        RaySettings settings = boxWithData(csvOf(points, "x,y,z,T", 1000));
        settings.meshScale = 0.001;
        QVERIFY(largestMiss(*makeGeometry(settings, {})) < 1e-9);
        settings.data = csvOf(points, "X (cm),Y (cm),Z (cm),T", 100);
        QVERIFY(largestMiss(*makeGeometry(settings, {})) < 1e-9);
    }

    void theDataReplaceTheMeshesOwnAndPassOverEmptyCells() {
        RaySettings settings = boxWithData(test::writeFile(
            folder_.filePath("gaps.csv"), "x,y,z,t,soot\n0,0,0,500,1\n3,1,1,500,1\n1,0,0,,2\n"));
        settings.mesh = ":/data/vtk/vtk-raw.vtu";
        const auto bar = makeGeometry(settings, {});
        QCOMPARE(bar->arrayNames(), QStringList({"kappa", "soot", "t"}));
        QCOMPARE(bar->findArray("T")->values, std::vector<double>(17, 500));
        QCOMPARE(bar->findArray("soot")->values[4], 2);
        QCOMPARE(bar->inputs.find("data_replaces")->value, Value(QStringList("T")));
    }

    void tablesAreReadAsProgramsWriteThem_data() {
        QTest::addColumn<QString>("csv");
        QTest::addColumn<QString>("name");
        const auto row = [](const char* program, const char* csv, const char* name) {
            QTest::newRow(program) << csv << name;
        };
        row("ParaView", "\"T\",\"Points:0\",\"Points:1\",\"Points:2\"\n900.5,1,2,3\n", "T");
        row("Fluent",
            "nodenumber,  x-coordinate,  y-coordinate,  z-coordinate,  x-velocity\n 1, 1.0E+00, 2, 3, "
            "900.5\n",
            "x-velocity");
        row("CFX", "[Name]\nGas\n\n[Data]\nX [ m ], Y [ m ], Z [ m ], Temperature [ K ]\n1, 2, 3, 900.5\n",
            "Temperature [ K ]");
        row("NumPy", "# x y z T\n1 2 3 9.005e2\n", "T");
        row("pandas", ",x,y,z,T\r\n0,1,2,3,900.5\r\n", "T");
        row("a spreadsheet", "Run 7;;;\nx;y;z;T\nm;m;m;K\n1;2;3;900,5\n;;;\n", "T [K]");
        row("units in the cells", "x\ty\tz\tT\n1\t2\t3\t900.5 °C\n", "T [°C]");
    }

    void tablesAreReadAsProgramsWriteThem() {
        QFETCH(const QString, csv);
        const PointTable table = readPointTable(csv);
        QVERIFY((table.points.nodes == std::vector<rays::Point>{{1, 2, 3}}));
        QCOMPARE(table.points.data.size(), 1U);
        QTEST(table.points.data.begin()->second.name, "name");
        QCOMPARE(table.points.data.begin()->second.values, std::vector{900.5});
        QVERIFY(table.doubts.empty());
    }

    void aBadTableIsRefusedWithItsLine() {
        const auto refusal = [](const char* csv) { return test::refusalOf([&] { readPointTable(csv); }); };
        VERIFY_CONTAINS(refusal("1,2,3,900\n"), "no header with the columns x, y and z");
        VERIFY_CONTAINS(refusal("x,y,z,T\n"), "no row of numbers");
        VERIFY_CONTAINS(refusal("x,y,z,T\n1,2,3,900,5\n"), "line 2 has 5 cells");
        VERIFY_CONTAINS(refusal("x,y,z,T\n1,,3,900\n"), "line 2 lacks a number");
        VERIFY_CONTAINS(refusal("x,y,z,T\n1,2,3,900\n1,2,4,hot\n"), "\"hot\" on line 3");
        VERIFY_CONTAINS(refusal("x,y,z,T\n1,2,3,\"1,200\"\n"), "ambiguous");
        VERIFY_CONTAINS(refusal("x;y;z;T\n1;2;3;1.200,5\n"), "marks between its thousands");
        VERIFY_CONTAINS(refusal("x (yd),y (yd),z (yd),T\n1,2,3,4\n"), "unknown unit \"yd\"");
    }
};

WARPFIELD_SUITE(DataFileTest)
#include "data_file_test.moc"
