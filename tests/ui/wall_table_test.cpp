// The tables of walls, volumes and arrays, and the pop-ups in which their values are edited.
#include "tests/support/space_driver.h"
#include "ui/enclosure/value_popup.h"
#include "ui/enclosure/wall_dialog.h"
#include "ui/enclosure/wall_table.h"

#include <QtWidgets>

using namespace warpfield;

namespace {

/// Two unit cubes along x, with a named surface between them, and an array that is 600 + 300 x.
const QByteArray twoRooms = R"($MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
4
2 1 "screen"
2 2 "<b>door & co"
3 3 "hall"
3 4 "cellar"
$EndPhysicalNames
$Nodes
12
1 0 0 0
2 0 1 0
3 0 1 1
4 0 0 1
5 1 0 0
6 1 1 0
7 1 1 1
8 1 0 1
9 2 0 0
10 2 1 0
11 2 1 1
12 2 0 1
$EndNodes
$Elements
4
1 3 2 1 1 5 6 7 8
2 3 2 2 2 1 2 3 4
3 5 2 3 3 1 2 3 4 5 6 7 8
4 5 2 4 4 5 6 7 8 9 10 11 12
$EndElements
$NodeData
1
"flame"
1
0
3
0
1
12
1 600
2 600
3 600
4 600
5 900
6 900
7 900
8 900
9 1200
10 1200
11 1200
12 1200
$EndNodeData
)";

class TableDriver : public test::SpaceDriver {
public:
    explicit TableDriver(const QString& changes = {})
        : SpaceDriver(test::scene("cube", "size=3 rays=64 " + changes)) {}

    void openRooms() {
        drop(test::writeFile(folder.filePath("rooms.msh"), twoRooms));
        settle();
    }

    void click(const QString& button) {
        QTest::mouseClick(window().findChild<QPushButton*>(button), Qt::LeftButton);
        settle();
    }

    void openTable(const QString& name) {
        click(name);
        table = window().findChild<QTableWidget*>(name.toLower() + " table");
    }

    /// Null if no row has that name.
    [[nodiscard]] QTableWidgetItem* cell(const QString& name, int column) const {
        for (int row = 0; row < table->rowCount(); ++row)
            if (table->item(row, 0)->text() == name)
                return table->item(row, column);
        return nullptr;
    }

    void clickCell(const QString& name, int column) {
        QVERIFY2(cell(name, column) != nullptr, qPrintable(name));
        table->scrollToItem(cell(name, column));
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualItemRect(cell(name, column)).center());
    }

    void pick(const QString& name, int column, const QString& entry) {
        clickCell(name, column);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        const QList<QAction*> actions = menu->actions();
        const auto action =
            std::ranges::find_if(actions, [&](QAction* each) { return each->text().contains(entry); });
        QVERIFY2(action != actions.end(), qPrintable(entry));
        // Under Qt 6.8 a simulated click does not always choose the entry.
        menu->setActiveAction(*action);
        QTest::keyClick(menu, Qt::Key_Return);
        settle();
    }

    [[nodiscard]] static ValuePopup* popup() {
        return qobject_cast<ValuePopup*>(QApplication::activePopupWidget());
    }

    void typeInPopup(const QString& text) {
        QVERIFY(popup() != nullptr);
        auto* editor = popup()->findChild<QPlainTextEdit*>();
        QTest::keyClick(editor, Qt::Key_Delete);
        QTest::keyClicks(editor, text);
        QTest::keyClick(editor, Qt::Key_Return);
        settle();
    }

    void fill(const QString& name, int column, const QString& text) {
        clickCell(name, column);
        typeInPopup(text);
    }

    void chooseFirstArray() {
        auto* list = popup()->findChild<QListWidget*>();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
        settle();
    }

    void answerDialog(const QString& name, const QString& condition) {
        auto* dialog = qobject_cast<WallDialog*>(QApplication::activeModalWidget());
        QVERIFY(dialog != nullptr);
        for (const auto& [box, text] : {std::pair("name", name), std::pair("condition", condition)})
            if (!text.isEmpty())
                dialog->findChild<QLineEdit*>(box)->setText(text);
        QTest::keyClick(dialog, Qt::Key_Return);
        settle();
    }

    [[nodiscard]] QString setting(const QString& key) { return valueText(window().model().settings(), key); }
    /// It has no area if there is no such wall.
    [[nodiscard]] WallFinding wall(const QString& name) const {
        const auto found = std::ranges::find(detail().walls, name, &WallFinding::name);
        return found != detail().walls.end() ? *found : WallFinding();
    }

    QTemporaryDir folder;
    QTableWidget* table = nullptr;
};

} // namespace

class WallTableTest : public QObject {
    Q_OBJECT

private slots:
    void theControlPanelLeadsToTheTableThatReplacesItsRows() {
        TableDriver ui;
        for (const char* key : {"wall-temperature", "wall-flux", "mirror", "wall", "sheet", "solid"})
            QVERIFY2(ui.window().findChild<ParameterEditor*>(key) == nullptr, key);
        QVERIFY(!ui.window().findChild<QPushButton*>("Volumes")->isVisible());
        QVERIFY(!ui.window().findChild<QPushButton*>("Arrays")->isVisible());
        QTest::mouseClick(ui.part<QPushButton>("emissivity"), Qt::LeftButton);
        ui.table = ui.window().findChild<WallTable*>();
        QVERIFY(ui.table->isVisible());
        QCOMPARE(ui.table->rowCount(), 7);
        VERIFY_NEAR(ui.cell("top", WallTable::Flux)->text().section(' ', 0, 0).toDouble(),
                    ui.wall("top").flux.value / 1e3, 0.01);
        QVERIFY(ui.fitsSmallScreen());

        ui.window().model().openScene("plate");
        QVERIFY(!ui.table->isVisible());
    }

    void valuesAreGivenInheritedAndTakenBack() {
        TableDriver ui;
        ui.openTable("Walls");
        ui.fill("top", WallTable::Given, "x<0.5 ? 400 : 400");
        VERIFY_NEAR(ui.wall("top").temperature.value, 400, 1e-6);
        ui.fill("All walls", WallTable::Given, "300");
        QCOMPARE(ui.setting("wall-temperature"), "300; top=x<0.5 ? 400 : 400");
        QCOMPARE(ui.cell("left", WallTable::Given)->text(), "300 K");
        ui.fill("top", WallTable::Given, "");
        QCOMPARE(ui.setting("wall-temperature"), "300");

        ui.fill("left", WallTable::Emissivity, "1.5");
        VERIFY_CONTAINS(TableDriver::popup()->findChild<QLabel*>("fault")->text(), "1.5");
        TableDriver::popup()->close();
        VERIFY_CONTAINS(ui.label("message"), "left: Emissivity stays as it was");
        ui.clickCell("left", WallTable::Emissivity);
        QTest::keyClicks(TableDriver::popup()->findChild<QPlainTextEdit*>(), "0.9");
        QTest::keyClick(TableDriver::popup()->findChild<QPlainTextEdit*>(), Qt::Key_Escape);
        QVERIFY(TableDriver::popup() == nullptr);
        QCOMPARE(ui.setting("emissivity"), "0.5");
    }

    void aWallGoesThroughItsKinds() {
        TableDriver ui("wall-temperature=top=500");
        ui.openTable("Walls");
        ui.pick("top", WallTable::Kind, "Given flux");
        ui.fill("top", WallTable::Given, "2000");
        VERIFY_NEAR(ui.wall("top").flux.value, 2000, 1e-6);
        QVERIFY(ui.cell("top", WallTable::Temperature)->text().toDouble() > 600);
        ui.pick("top", WallTable::Kind, "Mirror");
        QCOMPARE(ui.wall("top").kind, WallKind::Mirror);
        QCOMPARE(ui.cell("top", WallTable::Flux)->text(), "");
        QCOMPARE(ui.setting("wall-flux"), "none");

        ui.pick("All walls", WallTable::Kind, "Given flux");
        ui.pick("top", WallTable::Kind, "Held");
        QCOMPARE(ui.wall("top").kind, WallKind::Held);
        QCOMPARE(ui.wall("left").kind, WallKind::GivenFlux);
        ui.window().model().history().setIndex(0);
        QCOMPARE(ui.cell("top", WallTable::Given)->text(), "500 K");
    }

    void aRowShowsItsWallAndItsPeakInSpace() {
        TableDriver ui;
        ui.openTable("Walls");
        ui.clickCell("front", WallTable::Name);
        ui.settle();
        QVERIFY(ui.view().isVisible());
        QCOMPARE(ui.detail().walls[ui.scenery().highlighted.value()].name, "front");

        ui.clickCell("front", WallTable::Peak);
        ui.settle();
        QCOMPARE(ui.scenery().peaks.size(), 1);
        VERIFY_CONTAINS(ui.scenery().peaks[0].label,
                        "front: peak of " + ui.cell("front", WallTable::Peak)->text());
        QVERIFY(std::abs(ui.view().camera().turn) > 90); // It now looks at the front from within.

        ui.click("end highlight");
        QVERIFY(ui.table->selectedItems().empty());
        QCOMPARE(ui.scenery().peaks.size(), 6);
    }

    void wallsAreAddedByAConditionOrAClickAndRemoved() {
        TableDriver ui;
        ui.openTable("Walls");
        ui.click("Add by condition…");
        ui.answerDialog("hatch", "z=1 and x>");
        QVERIFY(QApplication::activeModalWidget()->findChild<QLabel*>("fault")->isVisible());
        ui.answerDialog({}, "z=7");
        EVENTUALLY(ui.label("message").contains("has no face"));
        ui.click("Add by condition…");
        ui.answerDialog({}, "z=1 and x>0.5"); // The name has been kept.
        VERIFY_NEAR(ui.wall("hatch").area, 0.5, 1e-9);
        ui.click("Change…");
        ui.answerDialog({}, "z=1 and x>0.5 and y>0.5");
        VERIFY_NEAR(ui.wall("hatch").area, 0.25, 1e-9);
        ui.fill("hatch", WallTable::Emissivity, "0.9");
        ui.click("Remove");
        QVERIFY(ui.cell("hatch", 0) == nullptr);
        QCOMPARE(ui.setting("emissivity"), "0.5");

        ui.click("Add by click");
        QTest::mouseClick(&ui.view(), Qt::LeftButton, {}, ui.pixelOf({0.6, 0.3, 0}));
        ui.answerDialog("hearth; \"hot\"", {});
        VERIFY_NEAR(ui.wall("hearth; \"hot\"").area, 1, 1e-9);
        QCOMPARE(ui.wall("bottom").area, 0);
        QVERIFY(!ui.own().pathsFrom);
    }

    void innerSurfacesBecomeSheetsAndVolumesSolids() {
        TableDriver ui("wall-temperature=top=500");
        ui.openRooms();
        ui.openTable("Walls");
        QCOMPARE(ui.cell("top", WallTable::Kind)->text(), "not in mesh");
        ui.clickCell("top", WallTable::Name);
        ui.click("Remove");
        QCOMPARE(ui.setting("wall-temperature"), "0");
        ui.fill("<b>door & co", WallTable::Given, "700");
        VERIFY_NEAR(ui.wall("<b>door & co").temperature.value, 700, 1e-6);

        ui.pick("screen", WallTable::Kind, "Given flux");
        VERIFY_NEAR(ui.wall("screen").area, 2, 1e-9);
        QCOMPARE(ui.wall("screen").kind, WallKind::GivenFlux);
        ui.pick("screen", WallTable::Kind, "Open");
        QCOMPARE(ui.wall("screen").area, 0);

        ui.openTable("Volumes");
        const double before = ui.wall("<b>door & co").flux.value;
        ui.fill("hall", 3, "2000");
        QVERIFY(ui.setting("temperature").endsWith("; hall=2000"));
        QVERIFY(ui.wall("<b>door & co").flux.value > 10 * std::abs(before));
        ui.pick("cellar", 1, "Solid");
        VERIFY_CONTAINS(ui.frame().heatmap.legend.remark, "1 × 1 × 1 m");
        ui.pick("cellar", 1, "Gas");
        VERIFY_CONTAINS(ui.frame().heatmap.legend.remark, "2 × 1 × 1 m");
    }

    void arraysAreListedAndChosenWithTheMouse() {
        TableDriver ui("view=temperature");
        ui.openRooms();
        ui.openTable("Arrays");
        QCOMPARE(ui.cell("flame", 3)->text() + " to " + ui.cell("flame", 4)->text(), "600 to 1200");
        ui.pick("flame", 1, "Gas: Temperature");
        QCOMPARE(ui.frame().heatmap.legend.high, 1200);

        ui.edit("temperature", "300; hall=400");
        QTest::mouseClick(ui.part<QToolButton>("temperature"), Qt::LeftButton);
        ui.chooseFirstArray();
        QCOMPARE(ui.setting("temperature"), "array=flame; hall=400");

        ui.openTable("Walls");
        ui.clickCell("<b>door & co", WallTable::Given);
        ui.chooseFirstArray();
        VERIFY_NEAR(ui.wall("<b>door & co").temperature.value, 600, 1e-6);
    }

    void aLongFormulaIsReadWhole() {
        const QString formula = "1000" + QString("+10*exp(-((x-0.5)/0.3)^2)").repeated(12);
        TableDriver ui("temperature=" + formula);
        QTest::mouseClick(ui.part<QToolButton>("temperature"), Qt::LeftButton);
        const auto* editor = TableDriver::popup()->findChild<QPlainTextEdit*>();
        QCoreApplication::processEvents();
        QCOMPARE(editor->toPlainText(), formula);
        QCOMPARE(editor->verticalScrollBar()->maximum() + editor->horizontalScrollBar()->maximum(), 0);
        ui.typeInPopup("900");
        QCOMPARE(ui.setting("temperature"), "900");
    }

    void aTableOfPointsIsDroppedOrOpenedAsData() {
        TableDriver ui("view=temperature");
        QByteArray points = "x,y,z,T\n";
        for (int corner = 0; corner < 8; ++corner)
            points +=
                QString("%1,%2,%3,750\n").arg(corner & 1).arg(corner >> 1 & 1).arg(corner >> 2).toUtf8();
        const QString path = test::writeFile(ui.folder.filePath("points.csv"), points);
        ui.drop(path);
        ui.settle();
        VERIFY_NEAR(ui.frame().heatmap.picture.onHost()[5], 750, 1e-3);
        QTest::mouseClick(ui.part<QToolButton>("data"), Qt::LeftButton);
        QCOMPARE(ui.setting("data"), "");
        QTest::mouseClick(ui.part<QPushButton>("data"), Qt::LeftButton);
        ui.answerFileDialog(path);
        QCOMPARE(ui.setting("data"), path);
    }

    void aFlowSolversFileMayBeTheMeshOrItsData() {
        TableDriver ui;
        ui.openRooms();
        const QString path =
            test::writeFile(ui.folder.filePath("flow.vtk"),
                            "# vtk DataFile Version 2.0\nflow\nASCII\nDATASET UNSTRUCTURED_GRID\n"
                            "POINTS 4 float\n0 0 0 9 0 0 0 9 0 0 0 9\nCELLS 1 5\n4 0 1 2 3\n"
                            "CELL_TYPES 1\n10\nCELL_DATA 1\nSCALARS soot float\nLOOKUP_TABLE default\n2\n");
        ui.drop(path);
        for (QAbstractButton* button : ui.window().findChild<QMessageBox*>()->buttons())
            if (button->text().contains("arrays"))
                QTest::mouseClick(button, Qt::LeftButton);
        ui.settle();
        QCOMPARE(ui.detail().geometry->arrayNames(), QStringList({"flame", "soot"}));
        QVERIFY(ui.setting("mesh").endsWith("rooms.msh"));
    }
};

WARPFIELD_SUITE(WallTableTest)
#include "wall_table_test.moc"
