// Walls by condition, sheets, solids and volumes.
#include "engine/simulations/enclosure/geometry.h"
#include "tests/support/meshes.h"

#include <QTemporaryDir>

#include <numbers>

using namespace warpfield;
using test::areaOfWall;

namespace {

using Conditions = std::vector<std::pair<QString, QString>>;

RaySettings boxWith(Conditions conditions, QStringList sheets = {}) {
    RaySettings settings;
    settings.size = {5, 5, 5};
    settings.wallConditions = std::move(conditions);
    settings.sheets = std::move(sheets);
    return settings;
}

/// The names that reach the first face of a wall.
QStringList namesReaching(const Geometry& geometry, const QString& wall) {
    const auto face =
        std::ranges::find(geometry.mesh.faces, geometry.wallNames().indexOf(wall), &rays::Face::wall);
    QStringList names;
    for (const int name :
         geometry.boundary.parts[geometry.boundary.partOfFace.at(face - geometry.mesh.faces.begin())])
        names << geometry.boundary.names[name];
    return names;
}

QString refusalOfGeometry(const RaySettings& settings) {
    return test::refusalOf([&] { makeGeometry(settings, {}); });
}

} // namespace

class MeshWallsTest : public QObject {
    Q_OBJECT

private slots:
    void aLaterConditionWinsAndOlderNamesStillReach() {
        const auto box = makeGeometry(boxWith({{"half", "z=1 and x<0.5"}, {"spot", "nz<0 and x<0.25"}}), {});
        VERIFY_NEAR(areaOfWall(*box, "top"), 0.5, 1e-12);
        VERIFY_NEAR(areaOfWall(*box, "half"), 0.25, 1e-12);
        VERIFY_NEAR(areaOfWall(*box, "spot"), 0.25, 1e-12);
        QCOMPARE(namesReaching(*box, "spot"), QStringList({"spot", "half", "top"}));
    }

    void equationsHoldInSpiteOfRounding() {
        RaySettings settings = boxWith({});
        settings.extent = {static_cast<float>(0.3), static_cast<float>(1.0 / 3), static_cast<float>(0.7)};
        for (const auto& [condition, area] : {std::pair{"x=0.3", 0.7 / 3},
                                              {"z>=0.7", 0.1},
                                              {"y=1/3", 0.21},
                                              {"not z<0.7", 0.1},
                                              {"2*x-0.6=0", 0.7 / 3}}) {
            settings.wallConditions = {{"plane", condition}};
            VERIFY_NEAR(areaOfWall(*makeGeometry(settings, {}), "plane"), area, 1e-7);
        }
    }

    void aThinFaceBesideAPlaneIsNotInIt() {
        RaySettings settings = boxWith({{"floor", "z=0"}});
        settings.size = {2, 2, 1001};
        settings.extent = {1, 1, 0.001};
        QCOMPARE(areaOfWall(*makeGeometry(settings, {}), "floor"), 1);
    }

    void aPatchEndsAtCreasesAndAtOtherWalls() {
        const auto box = makeGeometry(
            boxWith({{"all", "1"}, {"strip", "z=1 and 0.25<x<0.5"}, {"lid", "patch=0.9,0.5,1.01"}}), {});
        VERIFY_NEAR(areaOfWall(*box, "lid"), 0.5, 1e-12);

        RaySettings drum = boxWith({{"all", "1"}, {"round", "patch=0.5,0,0.5"}});
        drum.shape = rays::Shape::Cylinder;
        drum.size = {9, 9, 3};
        VERIFY_NEAR(areaOfWall(*makeGeometry(drum, {}), "round"), std::numbers::pi, 0.01);
    }

    void theNearestPointOfTheWallsIsFound() {
        const auto box = makeGeometry(boxWith({}), {});
        std::mt19937 random(3);
        std::uniform_real_distribution<double> place(-0.5, 1.5);
        for (int round = 0; round < 200; ++round) {
            const rays::Point point{place(random), place(random), place(random)};
            const auto beyond = [&](int axis) { return std::abs(point[axis] - 0.5) - 0.5; };
            const double outside =
                std::hypot(std::max(beyond(0), 0.0), std::max(beyond(1), 0.0), std::max(beyond(2), 0.0));
            const rays::Face& face = box->mesh.faces[rays::nearestFace(box->mesh, point)];
            VERIFY_NEAR(length(rays::nearestPoint(box->mesh, face, point) - point),
                        outside > 0 ? outside : -std::max({beyond(0), beyond(1), beyond(2)}), 1e-12);
        }
    }

    void aSheetHasTwoSidesThatLookAwayFromEachOther() {
        RaySettings file = boxWith({}, {"Shield"});
        file.mesh = ":/data/sheet.msh";
        for (const RaySettings& settings :
             {boxWith({{"shield", "abs(z-0.5)<1e-6"}, {"up", "nz>0"}}, {"shield"}), file}) {
            const auto geometry = makeGeometry(settings, {});
            const rays::Mesh& mesh = geometry->mesh;
            QVERIFY(geometry->warnings.empty());
            VERIFY_NEAR(areaOfWall(*geometry, "shield"), 2, 1e-12);
            for (int index = 0; index < std::ssize(mesh.faces); ++index) {
                const rays::Face& face = mesh.faces[index];
                QCOMPARE(face.twin >= 0, mesh.wallNames[face.wall] == "shield");
                QCOMPARE(std::ranges::count(mesh.neighbours[face.cell], ~index), 1);
                QVERIFY(dot(mesh.centroid(face.cell) - mesh.centre(face), face.normal) > 0);
                QVERIFY(face.twin < 0 || mesh.faces[face.twin].twin == index);
            }
            QCOMPARE(mesh.faces[rays::nearestFace(mesh, {0.5, 0.4, 0.49})].normal.z, -1);
            QCOMPARE(mesh.faces[rays::nearestFace(mesh, {0.5, 0.4, 0.51})].normal.z, 1);
        }
    }

    void aSolidLaysWallsBareAndTakesItsSurfacesAlong() {
        RaySettings settings;
        settings.mesh = ":/data/vtk/vtk-raw.vtu";
        const auto whole = makeGeometry(settings, {});
        QCOMPARE(whole->volumes.size(), 3U);

        settings.solids = QStringList{"5"};
        const auto cut = makeGeometry(settings, {}, whole);
        QCOMPARE(cut->source, whole->source);
        QVERIFY(cut->warnings.empty());
        QCOMPARE(cut->wallNames(), QStringList({"left end", "5", "unnamed"}));
        VERIFY_NEAR(areaOfWall(*cut, "5"), 1, 1e-12);
        QCOMPARE(cut->mesh.highest.x, 2);
        QCOMPARE(cut->volumes.size(), 2U);
        for (const Volume& volume : cut->volumes) {
            double size = 0;
            for (const int cell : volume.cells) {
                QCOMPARE(volume.name, cut->mesh.centroid(cell).x < 1 ? "3" : "4");
                size += cut->mesh.volume(cell);
            }
            VERIFY_NEAR(size, 1, 1e-12);
        }
    }

    void aSurfaceOnASolidKeepsItsNameAndAThinSolidIsNoCrack() {
        // Three slabs along x, of which the middle one is listed for two volumes, as format 2 does it.
        QByteArray text =
            "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$PhysicalNames\n3\n2 1 \"face\"\n3 2 \"foil\"\n"
            "3 3 \"all\"\n$EndPhysicalNames\n$Nodes\n16\n";
        for (int node = 0; const char* x : {"0", "1", "1.00001", "2"})
            for (const char* corner : {"0 0", "1 0", "1 1", "0 1"})
                text += QByteArray::number(++node) + ' ' + x + ' ' + corner + '\n';
        text +=
            "$EndNodes\n$Elements\n5\n1 3 1 1 5 6 7 8\n2 5 1 3 1 2 3 4 5 6 7 8\n3 5 1 3 5 6 7 8 9 10 11 12\n"
            "4 5 1 2 5 6 7 8 9 10 11 12\n5 5 1 3 9 10 11 12 13 14 15 16\n$EndElements\n";
        const QTemporaryDir folder;
        RaySettings settings;
        settings.mesh = test::writeFile(folder.filePath("foil.msh"), text);
        QCOMPARE(makeGeometry(settings, {})->volumes.front().name, "foil");
        settings.solids = QStringList{"foil"};
        const auto geometry = makeGeometry(settings, {});
        QVERIFY(geometry->warnings.empty());
        QCOMPARE(geometry->mesh.cells.size(), 12U);
        QCOMPARE(namesReaching(*geometry, "face"), QStringList({"face", "foil"}));
        VERIFY_NEAR(areaOfWall(*geometry, "foil"), 1, 1e-12);

        settings.solids = QStringList{"all"};
        VERIFY_CONTAINS(refusalOfGeometry(settings), "there is no gas");
        settings.solids = QStringList{"steel"};
        VERIFY_CONTAINS(refusalOfGeometry(settings), "The volumes are \"foil\" and \"all\"");
    }

    void aFaceTakesItsOwnValueOrElseItsCells() {
        RaySettings settings;
        settings.mesh = ":/data/vtk/vtk-raw.vtu";
        const auto bar = makeGeometry(settings, {});
        QCOMPARE(bar->arrayNames(), QStringList({"kappa", "T"}));
        const int onEnd = rays::nearestFace(bar->mesh, {0, 0.5, 0.4});
        const int onSide = rays::nearestFace(bar->mesh, {0.5, 0, 0.4});
        QCOMPARE(bar->valueOnFace(*bar->findArray("KAPPA"), onEnd), 1);
        QCOMPARE(bar->valueOnFace(*bar->findArray("kappa"), onSide), 2);
        VERIFY_NEAR(bar->valueOnFace(*bar->findArray("t"), onSide),
                    test::kelvinInBar(bar->mesh.centre(bar->mesh.faces[onSide])), 1e-9);
    }

    void whatNamesNoFaceIsRefused() {
        VERIFY_CONTAINS(refusalOfGeometry(boxWith({{"lid", "z=2"}})), "between (0, 0, 0) and (1, 1, 1) m");
        VERIFY_CONTAINS(refusalOfGeometry(boxWith({{"lid", "patch=500,500,1000"}})), "has no face");
        VERIFY_CONTAINS(refusalOfGeometry(boxWith({{"lid", "w=2"}})), "Bad wall lid");
        VERIFY_CONTAINS(refusalOfGeometry(boxWith({}, {"foil"})), "no surface \"foil\"");
        VERIFY_CONTAINS(refusalOfGeometry(boxWith({{"foil", "z=0.3"}}, {"foil"})),
                        "no face between two cells");
    }
};

WARPFIELD_SUITE(MeshWallsTest)
#include "mesh_walls_test.moc"
