// The 3D view of a ray scene. Each test runs with OpenGL, where there is one, and without it.
#include "tests/support/space_driver.h"
#include "ui/enclosure/scenery_marks.h"
#include "ui/field_view.h"

#include <QtWidgets>

#include <set>

using namespace warpfield;
using test::SpaceDriver;

namespace {

Settings cubeInSpace(const QString& changes = {}) {
    QFETCH_GLOBAL(QString, openGl);
    return test::scene("cube", "size=5 rays=32 view=walls paths=off opengl=" + openGl + ' ' + changes);
}

/// The value on the colour bar whose colour is nearest. NaN for a colour that the bar does not have.
double valueOfColour(const QColor& colour, const Legend& legend, ColourMap map) {
    const QImage& ramp = colourRamp(map);
    for (int level = 0; level < ramp.width(); ++level)
        if (ramp.pixelColor(level, 0) == colour)
            return std::lerp(legend.low, legend.high, level / (ramp.width() - 1.0));
    return std::nan("");
}

double numberAfterEquals(const QString& reading) {
    return reading.section("= ", -1).section(' ', 0, 0).toDouble();
}

} // namespace

class SpaceViewTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("openGl");
        QTest::newRow("OpenGL") << "on";
        QTest::newRow("software") << "off";
    }

    void oneClickLeadsFromTheSliceIntoSpaceAndBack() {
        SpaceDriver ui(cubeInSpace("view=source paths=on"));
        QVERIFY(!ui.view().isVisible());
        QTest::mouseClick(ui.part<QPushButton>("view", "3D"), Qt::LeftButton);
        EVENTUALLY(ui.view().isVisible() && !ui.window().fieldView().isVisible());
        QCOMPARE(ui.scenery().sectionLegend.quantity, "div q, kW/m³");
        QVERIFY(ui.scenery().paths->size() >= 6);
        QCOMPARE(ui.frame().heatmap.picture.width(), 2); // The engine has drawn nothing.

        ui.choose("view", "no slice");
        EVENTUALLY(!ui.scenery().section && !ui.part<QSlider>("slice-at")->isVisible());
        ui.choose("view", "temperature");
        QTest::mouseClick(ui.part<QPushButton>("view", "2D"), Qt::LeftButton);
        EVENTUALLY(ui.window().fieldView().isVisible() && ui.frame().heatmap.legend.quantity == "T, K");
        QVERIFY(ui.fitsSmallScreen());
    }

    void coloursAndReadingsAreThoseOfTheWallsAndTheSlice() {
        SpaceDriver ui(cubeInSpace("cut=temperature temperature=500+1000*x slice-at=0.75"));
        const rays::Point onSlice{0.3, 0.75, 0.6};
        VERIFY_CONTAINS(ui.readingAt(onSlice), ", 0.750, ");
        VERIFY_NEAR(numberAfterEquals(ui.readingAt(onSlice)), 800, 6);
        VERIFY_NEAR(valueOfColour(ui.colourAt(onSlice), ui.scenery().sectionLegend, ColourMap::Viridis), 800,
                    12);

        const rays::Mesh& mesh = ui.scenery().mesh();
        const auto middleOf = [&](const rays::Face& face) {
            return 1 / 3.0 *
                   (mesh.nodes[face.corners[0]] + mesh.nodes[face.corners[1]] + mesh.nodes[face.corners[2]]);
        };
        const auto face = std::ranges::min_element(mesh.faces, {}, [&](const rays::Face& each) {
            return length(middleOf(each) - rays::Point{0.6, 0.3, 0});
        });
        const double flux = ui.scenery().fluxes[face - mesh.faces.begin()];
        const Legend legend = ui.scenery().legend;
        VERIFY_CONTAINS(ui.readingAt(middleOf(*face)), "bottom: flux");
        VERIFY_NEAR(numberAfterEquals(ui.readingAt(middleOf(*face))), flux, 1e-4 * flux);
        VERIFY_NEAR(valueOfColour(ui.colourAt(middleOf(*face)), legend, ColourMap::Inferno), flux,
                    (legend.high - legend.low) / 128);
    }

    void gesturesDoNotWaitForTheEngine() {
        SpaceDriver ui(cubeInSpace("camera=0,0"));
        const auto gate = std::make_shared<QSemaphore>();
        const auto open = qScopeGuard([gate] { gate->release(); });
        ui.window().engine().submit([gate](const Session&) {
            gate->acquire();
            return QString();
        });
        const QImage before = ui.canvasImage();
        const QPoint middle = ui.pixelOf({0.5, 0.5, 0.5});
        ui.drag(middle, middle + QPoint(-50, 100));
        QCOMPARE(valueText(ui.window().model().settings(), "camera"), "20,40");
        QVERIFY(ui.canvasImage() != before);
        QCOMPARE(ui.frame().settings.as<RaySettings>().camera.tilt, 0);

        const rays::Point corner{1, 0, 0};
        const QPoint unpanned = ui.pixelOf(corner);
        ui.drag(middle, middle + QPoint(-30, -20), Qt::ShiftModifier);
        QCOMPARE(ui.pixelOf(corner), unpanned + QPoint(-30, -20));

        const QPointF anchor = ui.view().toPixel(corner);
        QWheelEvent wheel(anchor, ui.view().mapToGlobal(anchor), {}, {0, 360}, {}, {}, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(&ui.view(), &wheel);
        VERIFY_NEAR(QLineF(ui.view().toPixel(corner), anchor).length(), 0, 0.01);
        EVENTUALLY(ui.own().camera.zoom == 1.728);

        ui.window().model().history().setIndex(0);
        QCOMPARE(ui.view().camera(), Camera({0, 0}));
    }

    void aClickTracesRaysFromThere() {
        SpaceDriver ui(cubeInSpace("camera=0,0 paths=on"));
        const rays::Point onBackWall{0.3, 1, 0.6};
        QTest::mouseClick(&ui.view(), Qt::LeftButton, {}, ui.pixelOf(onBackWall));
        QVERIFY(length(ui.own().pathsFrom.value() - onBackWall) < 0.01);
        EVENTUALLY(length(ui.scenery().paths->front().from - onBackWall) < 0.01);
        QVERIFY(ui.frame().finished);
    }

    void theSliceIsDraggedByItsGrip() {
        SpaceDriver ui(cubeInSpace("cut=incident slice=x"));
        const std::shared_ptr<const Scenery> before = ui.detail().scenery;
        const QPoint grip = ui.view().grip().value().toPoint();
        ui.drag(grip, grip + ui.pixelOf({0.3, 0, 0}) - ui.pixelOf({0, 0, 0}));
        VERIFY_NEAR(ui.own().slicePosition, 0.8, 0.01);
        QCOMPARE(ui.own().camera, Camera());
        QCOMPARE(ui.window().model().history().count(), 1);
        EVENTUALLY(ui.scenery().section->plane.position == ui.own().slicePosition);
        QVERIFY(ui.scenery().outline == before->outline); // The walls have not been made again.
    }

    void aHighlightedWallShowsThroughAllElse() {
        SpaceDriver ui(cubeInSpace("cut=incident"));
        const rays::Point behindSlice{0.2, 1, 0.3};
        VERIFY_CONTAINS(ui.readingAt(behindSlice), "G = ");
        ui.edit("highlight", "back");
        VERIFY_CONTAINS(ui.readingAt(behindSlice), "back: flux");
        QVERIFY(
            !std::isnan(valueOfColour(ui.colourAt(behindSlice), ui.scenery().legend, ColourMap::Inferno)));
        QVERIFY(
            std::isnan(valueOfColour(ui.colourAt({0.5, 0.1, 0}), ui.scenery().legend, ColourMap::Inferno)));

        ui.edit("highlight", "top"); // It is seen from outside.
        VERIFY_CONTAINS(ui.readingAt({0.5, 0.3, 1}), "top: flux");
        ui.edit("highlight", "<b>roof");
        VERIFY_CONTAINS(ui.frame().heatmap.legend.remark, "no wall is called \"<b>roof\"");
    }

    void aMirrorLooksLikeNoValueAndASheetHasTwoSides() {
        Settings settings = cubeInSpace("mirror=bottom sheet=vane camera=60,20");
        setValue(settings, "wall", "vane=x=0.5 and z>0.5");
        setValue(settings, "temperature", "x<0.5 ? 2000 : 300");
        SpaceDriver ui(settings);
        const Legend legend = ui.scenery().legend;
        VERIFY_CONTAINS(ui.readingAt({0.8, 0.3, 0}), "bottom: a mirror");
        QVERIFY(std::isnan(valueOfColour(ui.colourAt({0.8, 0.3, 0}), legend, ColourMap::Inferno)));

        const rays::Point onVane{0.5, 0.4, 0.7};
        for (const char* highlight : {"", "vane"}) {
            ui.edit("highlight", highlight);
            const auto shownFrom = [&](const QString& camera) {
                ui.edit("camera", camera);
                const bool named = ui.readingAt(onVane).contains("vane: flux");
                return named ? valueOfColour(ui.colourAt(onVane), ui.scenery().legend, ColourMap::Inferno)
                             : std::nan("");
            };
            const double cold = shownFrom("60,20");
            QVERIFY(shownFrom("-60,20") > 1.5 * cold);
        }
    }

    void aMirrorDoesNotStretchTheColourBarToZero() {
        const SpaceDriver ui(cubeInSpace("mirror=bottom"));
        QVERIFY(ui.scenery().hasMirrors && ui.scenery().legend.low > 0);
    }

    void withResultsAtCellsASliceIsFlatWithinEachCell() {
        SpaceDriver ui(cubeInSpace("size=2 at=cells cut=incident slice-at=0.3"));
        const std::vector<float> values = ui.scenery().sectionValues;
        const std::set<float> inSpace(values.begin(), values.end());
        const std::vector<int> cells = ui.scenery().section->cells;
        QCOMPARE(inSpace.size(), std::set(cells.begin(), cells.end()).size());
        ui.edit("view", "incident");
        const std::span<const float> flat = ui.frame().heatmap.picture.onHost();
        QCOMPARE(std::set(flat.begin(), flat.end()), inSpace);
    }

    void theScaleIsTrue() {
        SpaceDriver ui(cubeInSpace("extent=30x10x10 camera=0,0,3"));
        const OrbitView view(ui.scenery().mesh(), ui.view().camera(), ui.canvasImage().size());
        VERIFY_NEAR((ui.view().toPixel({16, 0, 0}) - ui.view().toPixel({15, 0, 0})).x(),
                    view.pixelsPerMetre(), 1e-9);
        QCOMPARE(scaleLength(view), 2);
    }

    void anExportFollowsTheCamera() {
        const QTemporaryDir folder;
        SpaceDriver ui(cubeInSpace("extent=4x1x1"));
        const auto exportedWidth = [&](const QString& name) {
            ui.exportTo(0, folder.filePath(name));
            [&] { EVENTUALLY(ui.label("message") == "Saved " + folder.filePath(name)); }();
            const QImage picture(folder.filePath(name));
            int coloured = 0;
            for (int x = 0; x < picture.width() * 3 / 4; ++x)
                coloured += picture.pixelColor(x, picture.height() / 2).saturation() > 60 ? 1 : 0;
            return coloured;
        };
        QTest::keyClick(&ui.view(), Qt::Key_Y);
        EVENTUALLY(ui.own().camera == Camera({0, 0}));
        const int fromSide = exportedWidth("side.png");
        QTest::keyClick(&ui.view(), Qt::Key_X);
        EVENTUALLY(ui.own().camera == Camera({90, 0}));
        const double fromEnd = exportedWidth("end.png");
        VERIFY_NEAR(fromSide / fromEnd, 4, 0.3);
    }
};

WARPFIELD_SUITE(SpaceViewTest)
#include "space_view_test.moc"
