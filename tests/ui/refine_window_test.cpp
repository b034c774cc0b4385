#include "tests/support/scene.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/refinement_dialog.h"

#include <QtWidgets>

using namespace warpfield;
using test::WindowDriver;

namespace {

QPushButton* dialogButton(const QDialog& dialog, const QString& words) {
    const QList<QPushButton*> buttons = dialog.findChildren<QPushButton*>();
    return *std::ranges::find_if(buttons,
                                 [&](const QPushButton* button) { return button->text().startsWith(words); });
}

RefinementDialog* refinementDialogOf(WindowDriver& ui) {
    return ui.window().findChild<RefinementDialog*>();
}

} // namespace

class RefineWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theComparisonIsShownAndSavedAndItsMeshCanBeKept() {
        const QTemporaryDir folder;
        const QString plate = "solver=multigrid precision=double ";
        WindowDriver ui(test::scene("laplace", plate + "size=9"));
        ui.window().findChild<QAction*>("Refine")->trigger();
        EVENTUALLY(refinementDialogOf(ui) != nullptr);
        const QPointer<RefinementDialog> dialog = refinementDialogOf(ui);
        const QJsonValue finer = test::resultsOf(test::scene("laplace", plate + "size=17"));
        const double flow = finer["heat_flow"]["bottom"].toDouble();
        const auto* table = dialog->findChild<QTableWidget*>();
        QCOMPARE(table->item(0, 0)->text(), "heat_flow_bottom");
        QCOMPARE(table->item(0, 2)->text(), QString::number(flow, 'g', 7));
        QCOMPARE(valueText(ui.window().model().settings(), "size"), "9");

        QTest::mouseClick(dialogButton(*dialog, "Save"), Qt::LeftButton);
        ui.answerFileDialog(folder.filePath("r.csv"));
        const QList<QByteArray> rows = test::contentsOf(folder.filePath("r.csv")).split('\n');
        QCOMPARE(rows.front(), "quantity,coarse,fine,change,share,unit");
        QCOMPARE(rows.value(1).split(',').value(2).toDouble(), flow);

        QTest::mouseClick(dialogButton(*dialog, "Keep"), Qt::LeftButton);
        EVENTUALLY(dialog.isNull() && valueText(ui.frame().settings, "size") == "17");
        ui.window().model().history().undo();
        QCOMPARE(valueText(ui.window().model().settings(), "size"), "9");
    }

    void theFinerMeshIsOfferedOnlyForTheProblemThatWasCompared() {
        WindowDriver ui(test::scene("laplace", "size=9"));
        ui.window().findChild<QAction*>("Refine")->trigger();
        EVENTUALLY(refinementDialogOf(ui) != nullptr);
        const QPushButton* keep = dialogButton(*refinementDialogOf(ui), "Keep");
        ui.window().model().edit("colours", "grey");
        QVERIFY(keep->isEnabled());
        ui.window().model().edit("top", "1");
        QVERIFY(!keep->isEnabled());
        ui.window().model().openScene("three-steps");
        QVERIFY(!keep->isEnabled());
        QVERIFY(!ui.window().findChild<QAction*>("Refine")->isVisible());
    }

    void aFailureIsToldAndTheActionComesBack() {
        WindowDriver ui(test::scene("plate", "size=9 source=1 left=insulated right=insulated top=insulated "
                                             "bottom=insulated"));
        auto* action = ui.window().findChild<QAction*>("Refine");
        action->trigger();
        QVERIFY(!action->isEnabled());
        EVENTUALLY(action->isEnabled());
        VERIFY_CONTAINS(ui.label("message"), "gave no answer to compare");
        QVERIFY(refinementDialogOf(ui) == nullptr);
    }
};

WARPFIELD_SUITE(RefineWindowTest)
#include "refine_window_test.moc"
