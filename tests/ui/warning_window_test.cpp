#include "tests/support/scene.h"
#include "tests/support/window_driver.h"

#include <QFrame>
#include <QPushButton>
#include <QTemporaryDir>

using namespace warpfield;

class WarningWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aFrozenPlateWarnsAndIsFinishedWithMultigrid() {
        test::WindowDriver ui(test::scene(
            "plate", "size=65 top=3001 bottom=3000 left=insulated right=insulated pace=max probes=0.5,0.5"));
        const auto* bar = ui.window().findChild<QFrame*>("warnings");
        EVENTUALLY(bar->isVisible());
        VERIFY_CONTAINS(ui.label("warning"), "single precision");
        QVERIFY(ui.fitsSmallScreen());

        auto* remedy = bar->findChild<QPushButton*>("remedy");
        QCOMPARE(remedy->text(), "Finish with multigrid");
        remedy->click();
        EVENTUALLY(valueText(ui.frame().settings, "solver") == "multigrid" && ui.frame().finished);
        VERIFY_NEAR(ui.frame().plots[0].series[0].points.back().y(), 3000.5, 1e-4);
        QVERIFY(!bar->isVisible());
    }

    void aFailedAutosaveShowsWithoutAnotherChange() {
        const QTemporaryDir folder;
        const auto restore =
            qScopeGuard([usual = qgetenv("XDG_DATA_HOME")] { qputenv("XDG_DATA_HOME", usual); });
        qputenv("XDG_DATA_HOME", test::writeFile(folder.filePath("not a folder"), {}).toUtf8());
        test::WindowDriver ui(test::scene("plate", "size=9"));
        ui.window().model().edit("top", "2");
        EVENTUALLY(ui.label("message").contains("not being saved automatically"));
    }
};

WARPFIELD_SUITE(WarningWindowTest)
#include "warning_window_test.moc"
