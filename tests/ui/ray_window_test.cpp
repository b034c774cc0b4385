#include "engine/simulations/enclosure/display/ray_detail.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QTableWidget>
#include <QTemporaryDir>

using namespace warpfield;
using test::scene;
using test::WindowDriver;

class RayWindowTest : public QObject {
    Q_OBJECT

private slots:
    void stepsByRoundsAndFillsTheTableOfWalls() {
        WindowDriver ui(scene("cube", "size=5 rays=1e9"));
        ui.press("Run");
        EVENTUALLY(!ui.frame().running);
        ui.press("Reset");
        EVENTUALLY(ui.frame().steps == 0 && ui.frame().heatmap.legend.remark.endsWith("no rays yet"));
        QVERIFY(!std::isnan(ui.frame().heatmap.picture.onHost()[0]));
        ui.press("Step");
        ui.press("Step");
        EVENTUALLY(ui.label("Rays per node") == "64");
        QCOMPARE(ui.label("Lost rays"), "0");
        const QList<QTableWidget*> tables = ui.window().findChildren<QTableWidget*>();
        const auto walls = std::ranges::find(tables, "Walls", &QWidget::accessibleName);
        QVERIFY(walls != tables.end());
        const QTableWidget* table = *walls;
        QCOMPARE(table->item(5, 0)->text(), "top");
        VERIFY_CONTAINS(table->item(5, 2)->text(), QRegularExpression(R"(^17\.\d+ ± 0\.\d+$)"));
        const std::vector<Series>& curves = ui.frame().convergence.series;
        VERIFY_NEAR(curves[1].points.back().y() * std::sqrt(2), curves[0].points.front().y(), 1e-6);
        QVERIFY(ui.fitsSmallScreen());
    }

    void theSliceMovesAndTakesTheMeshEdges() {
        for (const char* openGl : {"on", "off"}) {
            WindowDriver ui(scene(
                "cube",
                QString("size=5 rays=32 extent=1x2x4 view=temperature temperature=100*z opengl=") + openGl));
            ui.choose("slice", "z");
            QTest::keyClick(ui.part<QSlider>("slice-at"), Qt::Key_End);
            EVENTUALLY(ui.frame().heatmap.legend.xLabel.endsWith("z = 4 m"));
            QCOMPARE(ui.frame().heatmap.legend.domain, Region({0, 1, 0, 2}));
            VERIFY_NEAR(ui.frame().heatmap.picture.onHost()[7], 400, 0.01);
            const QImage plain = ui.canvasImage();
            ui.window().model().edit("edges", "on");
            EVENTUALLY(!ui.frame().heatmap.overlay.mesh.empty());
            QVERIFY(ui.canvasImage() != plain);
        }
    }

    void rayPathsCanBeTurnedOff() {
        WindowDriver ui(scene("cube", "size=3 rays=32 view=walls"));
        QVERIFY(!RayDetail::of(ui.frame())->scenery->paths->empty());
        ui.window().model().edit("paths", "off");
        EVENTUALLY(!RayDetail::of(ui.frame())->scenery->paths);
    }

    void aDroppedMeshOpensAndABadOneLeavesTheRun() {
        const QTemporaryDir folder;
        WindowDriver ui(scene("plate"));
        ui.drop(test::writeFile(folder.filePath("brick.msh"), test::contentsOf(":/data/brick-41.msh")));
        EVENTUALLY(ui.frame().heatmap.legend.remark.startsWith("2 × 1 × 1 m"));
        ui.type("mesh-scale", "0,001");
        EVENTUALLY(ui.frame().heatmap.legend.remark.startsWith("0.002 × 0.001"));

        ui.drop(test::writeFile(folder.filePath("bad.msh"), "$MeshFormat\n4.1 0"));
        EVENTUALLY(ui.label("message").contains("cut short"));
        QVERIFY(ui.window().model().settings().as<RaySettings>().mesh.endsWith("brick.msh"));

        QTest::keyClick(ui.part<QComboBox>("shape"), Qt::Key_Home);
        EVENTUALLY(ui.frame().heatmap.legend.remark.startsWith("1 × 1 × 1 m"));
    }

    void aLongPreparationShowsProgressAndCanBeCancelled() {
        WindowDriver ui(scene("cube", "size=5"));
        ui.window().engine().allowMemory();
        ui.type("size", "130");
        auto* cancel = ui.window().findChild<QPushButton*>("cancel");
        EVENTUALLY(cancel->isVisible() && ui.window().findChild<QProgressBar*>()->isVisible());
        QTest::mouseClick(cancel, Qt::LeftButton);
        EVENTUALLY(ui.label("message") == "Cancelled." && !cancel->isVisible());
        QCOMPARE(ui.window().model().settings().as<RaySettings>().size.x, 5);
    }
};

WARPFIELD_SUITE(RayWindowTest)
#include "ray_window_test.moc"
