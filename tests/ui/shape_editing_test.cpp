// Drawing to size: inks, snapping, and the list in which shapes are selected and changed.
#include "tests/support/gestures.h"
#include "tests/support/scene.h"
#include "ui/plate/snapper.h"

#include <QListView>
#include <QTabBar>

using namespace warpfield;
using test::WindowDriver;

namespace {

/// Its mesh lines are 10 mm apart.
Settings blockInMetres(const QString& shapes = "none") {
    Settings settings = test::scene("plate", "extent=0.3x0.2 unit=C size=31 left=100 right=0 top=insulated "
                                             "bottom=insulated solver=multigrid");
    setValue(settings, "shapes", shapes);
    return settings;
}

const QString copperBar = "material=copper rectangle filled 0.05,0.05 0.1,0.15";
const QString hotPipe = "fixed=80 circle filled radius=0.03 0.2,0.1";

QListView& shapeListOf(WindowDriver& ui) {
    return *ui.window().findChild<QListView*>("shape list");
}

void selectInList(WindowDriver& ui, int row) {
    ui.window().findChild<QTabBar*>("pages")->setCurrentIndex(1);
    QListView& list = shapeListOf(ui);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualRect(list.model()->index(row, 0)).center());
}

} // namespace

class ShapeEditingTest : public QObject {
    Q_OBJECT

private slots:
    void materialsAndFluidsAreDrawnToRoundPlaces() {
        WindowDriver ui(blockInMetres());
        openDrawingTools(ui);
        clickOn(ui, "Rectangle");
        clickOn(ui, "material");
        pickFromMenu(ui, "Material", "copper");
        dragOnPlate(ui, {{0.052, 0.048}, {0.097, 0.153}});
        QCOMPARE(settingOf(ui, "shapes"), copperBar);

        pickFromMenu(ui, "Material", "custom");
        fillIn(ui, "k", "0.04");
        fillIn(ui, "ρc", "");
        dragOnPlate(ui, {{0.102, -0.004}, {0.149, 0.205}}); // From beyond the plate.
        clickOn(ui, "Circle");
        clickOn(ui, "fluid");
        fillIn(ui, "Convection", "500");
        dragOnPlate(ui, {{0.221, 0.099}, {0.252, 0.1}});
        QCOMPARE(settingOf(ui, "shapes"), copperBar +
                                              "; conductivity=0.04 rectangle filled 0.1,0 0.15,0.2; "
                                              "convection=500 ambient=20 circle filled radius=0.03 0.22,0.1");
        clickOn(ui, "material");
        QCOMPARE(ui.window().findChild<QLineEdit*>("k")->text(), "0.04");
    }

    void anInkThatCannotBeIsNamedAndTheLastGoodOneDraws() {
        WindowDriver ui(blockInMetres());
        openDrawingTools(ui);
        clickOn(ui, "Rectangle");
        clickOn(ui, "material");
        fillIn(ui, "k", "-3");
        VERIFY_CONTAINS(faultOf(ui, "k"), "more than 0");
        QApplication::processEvents(); // The field moves down for the message.
        dragOnPlate(ui, {{0.05, 0.05}, {0.1, 0.15}});
        QCOMPARE(settingOf(ui, "shapes"), copperBar);
    }

    void aMaterialMovesAUniformPlateToTheStencilThatServesIt() {
        WindowDriver ui(test::scene("plate", "size=17"));
        openDrawingTools(ui);
        clickOn(ui, "material");
        dragOnPlate(ui, {{0.3, 0.3}, {0.6, 0.6}});
        EVENTUALLY(ui.frame().settings.as<PlateSettings>().shapes.size() == 1);
        QCOMPARE(settingOf(ui, "stencil"), "5");
        ui.window().model().history().undo();
        QCOMPARE(settingOf(ui, "stencil"), "9");
    }

    void controlSuspendsSnapping() {
        WindowDriver ui(blockInMetres());
        openDrawingTools(ui);
        clickOn(ui, "Line");
        dragOnPlate(ui, {{0.053, 0.1}, {0.2, 0.1}}, Qt::ControlModifier);
        VERIFY_NEAR(ui.window().model().settings().as<PlateSettings>().shapes.at(0).points[0].x(), 0.053,
                    0.001);
    }

    void aPlaceSnapsToSidesThenToCoarseMeshLinesThenToRoundNumbers() {
        Settings settings = blockInMetres("insulator rectangle filled 0.1234,0 0.2,0.1");
        setValue(settings, "size", "8"); // The mesh lines are 0.3/7 apart.
        const auto& plate = settings.as<PlateSettings>();
        const QSizeF pixel(0.0003, 0.0003);
        const Snapper snapper = Snapper::onPlate(plate, pixel);
        QCOMPARE(snapper.snapped({0.1241, 0}).x(), 0.1234);
        VERIFY_NEAR(snapper.snapped({0.0435, 0}).x(), 0.3 / 7, 1e-12);
        QCOMPARE(snapper.snapped({0.0607, 0}).x(), 0.06);
        QCOMPARE(Snapper::onPlate(plate, pixel, 0).snapped({0.1241, 0}).x(), 0.124);
    }

    void aShapeIsSelectedMovedResizedAndDeletedOnThePlate() {
        WindowDriver ui(blockInMetres(copperBar + "; " + hotPipe));
        QUndoStack& history = ui.window().model().history();
        openDrawingTools(ui);
        clickOn(ui, "Select");
        dragOnPlate(ui, {{0.2, 0.1}});
        QVERIFY(shapeListOf(ui).isVisible());
        QCOMPARE(shapeListOf(ui).currentIndex().data().toString(), "shape2: fixed at 80 °C");
        QCOMPARE(history.count(), 0);

        dragOnPlate(ui, {{0.07, 0.1}, {0.08, 0.11}, {0.091, 0.129}});
        QCOMPARE(settingOf(ui, "shapes"), "material=copper rectangle filled 0.07,0.08 0.12,0.18; " + hotPipe);
        dragOnPlate(ui, {{0.12, 0.18}, {0.141, 0.161}});
        QCOMPARE(settingOf(ui, "shapes"), "material=copper rectangle filled 0.07,0.08 0.14,0.16; " + hotPipe);
        QTest::keyClick(&ui.window().fieldView(), Qt::Key_Delete);
        QCOMPARE(settingOf(ui, "shapes"), hotPipe);

        QCOMPARE(history.count(), 3);
        history.setIndex(0);
        QCOMPARE(settingOf(ui, "shapes"), copperBar + "; " + hotPipe);
        QCOMPARE(shapeListOf(ui).model()->rowCount(), 2);
    }

    void aShapeIsNamedPlacedAndGivenAnotherInkInItsForm() {
        WindowDriver ui(blockInMetres(copperBar + "; " + hotPipe));
        selectInList(ui, 0);
        fillIn(ui, "shape Name", "stud");
        fillIn(ui, "shape To x", "0.1125");
        pickFromMenu(ui, "shape Material", "aluminium");
        const auto first = [&] { return ui.window().model().settings().as<PlateSettings>().shapes.at(0); };
        QCOMPARE(first().points[1], QPointF(0.1125, 0.15));
        QCOMPARE(shapeListOf(ui).currentIndex().data().toString(), "stud: aluminium");

        pickFromMenu(ui, "shape Ink", "fluid");
        fillIn(ui, "shape Emissivity", "0.5");
        QCOMPARE(first().ink.fluid.emissivity, "0.5");
        QCOMPARE(ui.window().model().history().count(), 5);
        ui.window().model().history().setIndex(0);
        QCOMPARE(settingOf(ui, "shapes"), copperBar + "; " + hotPipe);
        QCOMPARE(ui.window().findChild<QLineEdit*>("shape To x")->text(), "0.1");
    }

    void aMistakeInAShapesFormChangesNothingAndDoesNotFollowToTheNextShape() {
        WindowDriver ui(blockInMetres(copperBar + "; " + hotPipe));
        selectInList(ui, 1);
        fillIn(ui, "shape Name", "left");
        VERIFY_CONTAINS(faultOf(ui, "shape Name"), "choose another");
        fillIn(ui, "shape Radius", "0");
        VERIFY_CONTAINS(faultOf(ui, "shape Radius"), "more than 0");
        selectInList(ui, 0);
        QCOMPARE(faultOf(ui, "shape Name") + faultOf(ui, "shape Radius"), "");
        QCOMPARE(ui.window().model().history().count(), 0);
    }

    void theListReordersAndDeletes() {
        WindowDriver ui(blockInMetres(copperBar + "; " + hotPipe));
        selectInList(ui, 1);
        QVERIFY(!ui.window().findChild<QPushButton*>("Down")->isEnabled());
        clickOn(ui, "Up");
        QCOMPARE(settingOf(ui, "shapes"), hotPipe + "; " + copperBar);
        clickOn(ui, "Delete");
        QCOMPARE(settingOf(ui, "shapes"), copperBar);
        QVERIFY(!ui.window().findChild<QPushButton*>("Delete")->isEnabled());
    }

    void theListIsOfferedOnlyWhereThereIsSomethingToList() {
        WindowDriver ui(blockInMetres());
        auto* pages = ui.window().findChild<QTabBar*>("pages");
        QVERIFY(!pages->isVisible());
        openDrawingTools(ui);
        clickOn(ui, "Rectangle");
        dragOnPlate(ui, {{0.05, 0.05}, {0.1, 0.15}});
        QVERIFY(pages->isVisible() && pages->currentIndex() == 0);

        pages->setCurrentIndex(1);
        dragOnPlate(ui, {{0.2, 0.05}, {0.25, 0.15}});
        QCOMPARE(ui.window().findChild<QLineEdit*>("shape From x")->text(), "0.2");
        ui.window().model().openScene("three-steps");
        QVERIFY(!pages->isVisible() && pages->currentIndex() == 0);
    }
};

WARPFIELD_SUITE(ShapeEditingTest)
#include "shape_editing_test.moc"
