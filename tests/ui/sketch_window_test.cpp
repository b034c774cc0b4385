// Drawing, undoing, saving and reopening in the real window.
#include "engine/run/autosave.h"
#include "tests/support/gestures.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/field_view.h"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSlider>
#include <QStandardItemModel>
#include <QTabBar>
#include <QTemporaryDir>
#include <QToolButton>

#include <qcustomplot.h>

using namespace warpfield;
using test::retype;
using test::scene;
using test::WindowDriver;

namespace {

const QString earthedBox = "size=65 pace=max top=0 bottom=0";

} // namespace

class SketchWindowTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() {
        while (const auto leftover = Autosave::newestLeftover())
            QVERIFY(QFile::remove(leftover->path));
    }

    void aCapacitorIsDrawnProbedUndoneSavedAndReopened() {
        const QTemporaryDir folder;
        WindowDriver ui(scene("plate", earthedBox));
        SettingsModel& model = ui.window().model();
        QVERIFY(!ui.window().findChild<QWidget*>("draw bar")->isVisible());
        openDrawingTools(ui);
        clickOn(ui, "Line");
        dragOnPlate(ui, {{0.2, 0.625}, {0.5, 0.7}, {0.8, 0.625}});
        retype(ui.window().findChild<QLineEdit*>("Value"), "-1");
        dragOnPlate(ui, {{0.2, 0.375}, {0.8, 0.375}});
        clickOn(ui, "Brush");
        dragOnPlate(ui, {{0.4, 0.5}, {0.5, 0.55}, {0.6, 0.5}});
        QCOMPARE(model.history().count(), 3);
        model.history().undo();
        QCOMPARE(model.settings().as<PlateSettings>().shapes.size(), 2);

        clickOn(ui, "Probe");
        dragOnPlate(ui, {{0.5, 0.5625}});
        EVENTUALLY(ui.frame().finished && ui.frame().plots.size() == 1);
        const double height = model.settings().as<PlateSettings>().probes.at(0).y() - 0.5;
        VERIFY_NEAR(ui.frame().plots[0].series[0].points.back().y(), height / 0.125, 0.002);
        QCOMPARE(ui.window().findChild<QTabBar*>("plots")->currentIndex(), 1);
        QVERIFY(ui.window().isWindowModified());

        ui.window().findChild<QAction*>("Save")->trigger();
        ui.answerFileDialog(folder.filePath("mine"));
        QVERIFY(!ui.window().isWindowModified());
        const Settings drawn = model.settings();
        model.openScene("plate");
        QVERIFY(!Autosave::newestLeftover());
        auto* recent = ui.window().findChild<QMenu*>("recent");
        emit static_cast<QMenu*>(recent->parent())->aboutToShow();
        recent->actions().at(0)->trigger();
        EVENTUALLY(ui.frame().settings.scene == "mine.toml" && ui.frame().finished);
        QVERIFY(model.settings().as<PlateSettings>().probes == drawn.as<PlateSettings>().probes);
        QCOMPARE(test::resultsOf(model.settings())["checksum"], test::resultsOf(drawn)["checksum"]);
    }

    void theFieldAnswersWhileTheButtonIsDownAndEscapeTakesTheStrokeBack() {
        WindowDriver ui(scene("plate", earthedBox));
        openDrawingTools(ui);
        FieldView& view = ui.window().fieldView();
        QTest::mousePress(&view, Qt::LeftButton, {}, view.toPixel({0.5, 0.5}).toPoint());
        EVENTUALLY(!ui.frame().heatmap.overlay.fixed.empty() &&
                   ui.frame().heatmap.picture.onHost()[20 * 65 + 32] > 0.1);
        QTest::keyClick(&view, Qt::Key_Escape);
        QTest::mouseRelease(&view, Qt::LeftButton);
        QVERIFY(ui.window().model().settings().as<PlateSettings>().shapes.empty());
        QCOMPARE(ui.window().model().history().count(), 0);
    }

    void theKeyboardDrawsToo() {
        WindowDriver ui(scene("plate", earthedBox));
        openDrawingTools(ui);
        clickOn(ui, "Circle");
        clickOn(ui, "insulator");
        for (const Qt::Key key :
             {Qt::Key_Return, Qt::Key_Up, Qt::Key_Up, Qt::Key_Up, Qt::Key_Up, Qt::Key_Return})
            QTest::keyClick(&ui.window().fieldView(), key);
        QCOMPARE(valueText(ui.window().model().settings(), "shapes"),
                 "insulator circle filled radius=0.1 0.5,0.5");
    }

    void aSlidersRunIsOneStepAndARefusedChangeIsNone() {
        WindowDriver ui(scene("plate", "size=17"));
        SettingsModel& model = ui.window().model();
        for (int stop = 0; stop < 3; ++stop)
            QTest::keyClick(ui.part<QSlider>("size"), Qt::Key_Right);
        ui.choose("stencil", "5");
        EVENTUALLY(ui.frame().settings.as<PlateSettings>().stencil == relax::Stencil::FivePoint);
        ui.type("size", "1000000");
        EVENTUALLY(ui.label("message").contains("memory"));
        QCOMPARE(model.history().count(), 2);
        model.history().setIndex(0);
        QCOMPARE(ui.part<QLineEdit>("size")->text(), "17");
        model.history().redo();
        QCOMPARE(model.settings().as<PlateSettings>().size.x, 129);
    }

    void aMistakeInAFormulaIsPointedAtAndTheLastGoodOneRuns() {
        WindowDriver ui(scene("plate", "size=17"));
        auto* box = ui.part<QLineEdit>("bottom");
        const auto* fault = ui.part<QLabel>("bottom", "fault");
        retype(box, "2*x");
        EVENTUALLY(ui.frame().settings.as<PlateSettings>().bottom.temperature == "2*x");
        QTest::keyClicks(box, "+q+1");
        QVERIFY(!fault->isHidden());
        VERIFY_CONTAINS(fault->text(), QRegularExpression(R"(2\*x\+<b [^>]*>q</b>\+1)"));
        QTest::keyClick(box, Qt::Key_Return);
        QCOMPARE(ui.window().model().settings().as<PlateSettings>().bottom.temperature, "2*x");
        QTest::keyClick(box, Qt::Key_Escape);
        QVERIFY(fault->isHidden() && box->text() == "2*x");
    }

    void anOptionThatIsRuledOutSaysWhy() {
        WindowDriver ui(scene("plate", "size=17 device=cpu"));
        const auto* menu = ui.part<QComboBox>("launch");
        const QStandardItem* item =
            static_cast<QStandardItemModel*>(menu->model())->item(menu->findText("cooperative"));
        QVERIFY(!item->isEnabled());
        VERIFY_CONTAINS(item->toolTip(), "GPU");
    }

    void anEarlierRunStaysOnThePlotUntilItIsCleared() {
        WindowDriver ui(scene("plate", "size=17 pace=max"));
        const auto* plot = ui.window().findChild<QCustomPlot*>();
        EVENTUALLY(ui.frame().finished);
        ui.choose("stencil", "5");
        EVENTUALLY(plot->graphCount() == 4 && plot->graph(3)->name() == "stencil 9: residual");
        clickOn(ui, "against");
        EVENTUALLY(plot->xAxis->label() == "seconds");
        clickOn(ui, "clear runs");
        QCOMPARE(plot->graphCount(), 3);
    }

    void plotsNameOnlyWhatTheyShowAndCountInWholeIterations() {
        WindowDriver ui(scene("capacitor", "size=33"));
        EVENTUALLY(ui.frame().finished);
        QCOMPARE(ui.window().findChild<QCustomPlot*>()->legend->itemCount(), 2);

        ui.window().model().edit("probes", "0.5,0.5");
        EVENTUALLY(ui.frame().plots.size() == 1);
        QCustomPlot* probes = ui.window().findChildren<QCustomPlot*>().back();
        QCOMPARE(probes->accessibleName(), "Probes plot");
        probes->replot();
        QVERIFY(probes->xAxis->tickVector().size() >= 2);
        for (const double tick : probes->xAxis->tickVector())
            QCOMPARE(tick, std::round(tick));
    }

    void anotherSceneClearsTheProbesPlot() {
        WindowDriver ui(scene("plate", "size=9 probes=0.5,0.5"));
        const auto* tabs = ui.window().findChild<QTabBar*>("plots");
        EVENTUALLY(tabs->count() == 2);
        ui.window().model().openScene(scene("cube", "size=2"), {});
        ui.window().findChild<QToolButton*>("against")->click(); // It is still on show, and must do no harm.
        // The engine's three frames are used again in turn.
        for (int frame = 0; frame < 4; ++frame) {
            const quint64 asked = ui.window().engine().refresh();
            EVENTUALLY(ui.frame().answers >= asked);
            QVERIFY(ui.frame().plots.empty());
        }
        EVENTUALLY(tabs->count() == 1);
    }

    void droppedCellsLoadAndABadFileChangesNothing() {
        const QTemporaryDir folder;
        WindowDriver ui(scene("plate", earthedBox));
        ui.drop(test::writeFile(folder.filePath("cells.csv"), ";;\n;0,5;\n;;\n"));
        // The end of the run has a message of its own, which must not come after those below.
        EVENTUALLY(!ui.frame().heatmap.overlay.fixed.empty() && ui.frame().finished);
        ui.drop(test::writeFile(folder.filePath("bad.toml"), "\nsise = 5"));
        VERIFY_CONTAINS(ui.label("message"), "line 2");
        ui.drop(test::writeFile(folder.filePath("huge.toml"), "size = 1000000"));
        EVENTUALLY(ui.label("message").contains("memory"));
        QVERIFY(ui.window().model().settings().as<PlateSettings>().fixed && ui.window().isWindowModified());
        QVERIFY(!Autosave::newestLeftover());
    }

    void drawnWorkOutlastsAnotherSceneAndQuittingAsks() {
        WindowDriver ui(scene("plate", earthedBox));
        openDrawingTools(ui);
        dragOnPlate(ui, {{0.3, 0.3}, {0.6, 0.6}});
        const std::vector<DrawnShape> shapes = ui.window().model().settings().as<PlateSettings>().shapes;
        ui.window().model().openScene("plate");
        EVENTUALLY(ui.window().findChild<QWidget*>("recovery")->isVisible());
        clickOn(ui, "Restore");
        QVERIFY(shapes.size() == 1 && ui.window().model().settings().as<PlateSettings>().shapes == shapes);

        QVERIFY(!ui.window().close());
        ui.window().findChild<QMessageBox*>()->button(QMessageBox::Discard)->click();
        EVENTUALLY(!ui.window().isVisible());
    }

    void workIsOfferedBackAfterACrash() {
        const QDir copies(qEnvironmentVariable("XDG_DATA_HOME") + "/warpfield/autosave");
        const QTemporaryDir elsewhere;
        {
            WindowDriver ui(scene("plate", earthedBox));
            ui.type("left", "3*y");
            EVENTUALLY(!QDir(copies.path()).entryList({"*.toml"}).empty());
            QVERIFY(QFile::copy(QDir(copies.path()).entryInfoList({"*.toml"}).front().filePath(),
                                elsewhere.filePath("copy")));
        }
        QVERIFY(!Autosave::newestLeftover());
        // What a crash leaves: the copy, which nobody holds any more.
        QVERIFY(QFile::copy(elsewhere.filePath("copy"), copies.filePath("crashed.toml")));
        WindowDriver ui(scene("plate", "size=17"));
        QVERIFY(QApplication::activeModalWidget() == nullptr);
        VERIFY_CONTAINS(ui.label("offer"), "Warming plate");
        clickOn(ui, "Restore");
        EVENTUALLY(ui.frame().settings.as<PlateSettings>().left.temperature == "3*y");
        QVERIFY(!copies.exists("crashed.toml"));
    }

    void theGalleryComputesItsPicturesAndOpensAScene() {
        WindowDriver ui(scene("plate", "size=17"));
        ui.window().findChild<QAction*>("Gallery")->trigger();
        auto* gallery = ui.window().findChild<QDialog*>("gallery");
        auto* list = gallery->findChild<QListWidget*>();
        QCOMPARE(list->count(), 17);
        const auto brightnessAt = [&](int percent) {
            return qGray(list->item(0)->icon().pixmap(100).toImage().pixel(50, percent));
        };
        EVENTUALLY(brightnessAt(36) >
                   brightnessAt(64) + 150); // The capacitor's upper plate is the positive one.
        gallery->accept();
        EVENTUALLY(ui.frame().settings.scene == "capacitor");
    }
};

WARPFIELD_SUITE(SketchWindowTest)
#include "sketch_window_test.moc"
