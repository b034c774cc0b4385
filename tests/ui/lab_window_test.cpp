#include "tests/support/program.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/lab/lab.h"
#include "ui/lab/lab_plot_view.h"
#include "ui/results_panel.h"
#include "ui/workshop/source_view.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>

using namespace warpfield;

namespace {

class LabDriver : public test::WindowDriver {
public:
    LabDriver(const QString& scene, const QString& changes, const QString& tab)
        : WindowDriver(test::scene(scene, "opengl=off " + changes)) {
        window().lab().showTab(tab);
    }

    template <typename Part>
    Part* find(const QString& name) {
        return window().findChild<QDockWidget*>("lab")->findChild<Part*>(name);
    }
    void click(const QString& name, const QString& tab = {}) {
        (tab.isEmpty() ? &window() : find<QWidget>(tab))->findChild<QAbstractButton*>(name)->click();
    }
    bool measuring() { return find<QWidget>("timekeeper")->isVisible(); }
    const Plot& chart(const QString& name) { return static_cast<LabPlotView*>(find<QWidget>(name))->plot(); }
};

} // namespace

class LabWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theLabOpensOnRequestAndEachTabFitsASmallScreen() {
        test::WindowDriver driver(test::scene("plate", "size=17 opengl=off"));
        MainWindow& window = driver.window();
        const auto* dock = window.findChild<QDockWidget*>("lab");
        QVERIFY(!dock->isVisible());
        driver.press("Lab");
        QVERIFY(dock->isVisible());
        for (const char* tab : {"race", "blocks", "sweeps", "timeline", "break-it", "code"}) {
            window.lab().showTab(tab);
            QCoreApplication::processEvents();
            QVERIFY(dock->findChild<QWidget*>(tab)->isVisible());
            QVERIFY2(driver.fitsSmallScreen(), tab);
        }
        window.lab().showTab({});
        QVERIFY(!dock->isVisible() && window.results().isVisible());
        QCOMPARE(window.size(), QSize(1280, 720));
    }

    void aRaceEndsInAVerdict() {
        LabDriver driver("plate", "size=17", "race");
        auto* race = driver.find<QPushButton>("Race");
        race->setFocus();
        race->click();
        EVENTUALLY(!driver.measuring());
        QCOMPARE(driver.window().focusWidget(), race);
        VERIFY_CONTAINS(driver.label("verdict"), "answer identical");
        QCOMPARE(driver.chart("Race plot").series.size(), 2);
    }

    void theMainRunHoldsStillWhileAStudyIsTimedAndThenGoesOn() {
        LabDriver driver("plate", "size=33 tolerance=0 iterations=1e12", "sweeps");
        driver.find<QLineEdit>("Setting to sweep values")->setText("9, 17");
        driver.click("Run sweep");
        EVENTUALLY(!driver.frame().running);
        const qint64 held = driver.frame().steps;
        QTest::qWait(200);
        QVERIFY(driver.measuring());
        QCOMPARE(driver.frame().steps, held);
        driver.click("Stop");
        EVENTUALLY(!driver.measuring() && driver.frame().steps > held);
    }

    void aStudyIsSavedAsRowsAndAsAPlot() {
        const QTemporaryDir folder;
        LabDriver driver("plate", "size=9", "sweeps");
        driver.find<QLineEdit>("Setting to sweep values")->setText("5, 9, 17");
        driver.click("Run sweep");
        EVENTUALLY(!driver.measuring());
        driver.click("Save CSV…", "sweeps");
        driver.answerFileDialog(folder.filePath("rows.csv"));
        const QByteArrayList lines = test::contentsOf(folder.filePath("rows.csv")).trimmed().split('\n');
        QCOMPARE(lines.size(), 4);
        QVERIFY(lines[0].startsWith("size,spacing,") && lines[3].startsWith("17,0.0625,"));
        driver.click("Save plot…", "sweeps");
        driver.answerFileDialog(folder.filePath("plot.svg"));
        VERIFY_CONTAINS(test::contentsOf(folder.filePath("plot.svg")), "Measured on");
    }

    void anotherSceneEndsARaceAndClearsIt() {
        LabDriver driver("plate", "size=33 tolerance=0 iterations=1e12", "race");
        driver.click("Race");
        EVENTUALLY(!driver.chart("Race plot").series.empty());
        driver.window().model().openScene("three-steps");
        EVENTUALLY(!driver.measuring());
        QVERIFY(driver.chart("Race plot").series.empty());
        QCOMPARE(driver.label("verdict"), "");
    }

    void theWindowClosesDuringAnEndlessRace() {
        QPointer<QWidget> timekeeper;
        {
            LabDriver driver("plate", "size=33 tolerance=0 iterations=1e12", "race");
            driver.click("Race");
            EVENTUALLY(!driver.chart("Race plot").series.empty());
            timekeeper = driver.find<QWidget>("timekeeper");
        }
        QVERIFY(timekeeper.isNull());
    }

    void theBlockStudyAppliesTheShapeWithTheShortestBar() {
        LabDriver driver("tiny-kernels", "launches=20 block=7", "blocks");
        driver.click("Sweep the block shapes");
        EVENTUALLY(!driver.measuring());
        const Plot& chart = driver.chart("Block sweep plot");
        VERIFY_CONTAINS(chart.origin, "Measured on");
        const QPointF shortest = std::ranges::min(chart.series.front().points, {}, &QPointF::y);
        EVENTUALLY(valueText(driver.frame().settings, "block") == chart.x.categories[qRound(shortest.x())]);
    }

    void aSwitchBreaksTheRunAndTheCodeFollows() {
        LabDriver driver("tiny-kernels", "launches=2", "break-it");
        driver.click("Tallies without atomicAdd");
        EVENTUALLY(driver.frame().heatmap.legend.warning.contains("atomicAdd"));
        driver.window().lab().showTab("code");
        VERIFY_CONTAINS(driver.find<SourceView>("source")->text(), "atomicAdd(G,");
        driver.click("Tuned");
        VERIFY_CONTAINS(driver.find<SourceView>("source")->text(), "Mistake::NoAtomics");
        driver.click("Nothing is broken");
        EVENTUALLY(driver.frame().heatmap.legend.warning.isEmpty());
    }

    void theTimelineSaysWhereItComesFrom() {
        LabDriver driver("plate", "size=17", "timeline");
        EVENTUALLY(driver.label("timeline origin")
                       .startsWith(test::hasGpu() ? "Measured on NVIDIA" : "Recorded on NVIDIA"));
    }

    void theCommandLinePrintsOneRowARunAndPlotsThem() {
        const QTemporaryDir folder;
        const test::Outcome run = test::runProgram("run plate --sweep size=5,9 --sweep=stencil=5,9 --csv "
                                                   "rows.csv --plot plot.png --picture-size 500x400",
                                                   folder.path());
        QCOMPARE(run.status, 0);
        const QStringList lines = run.out.trimmed().split('\n');
        QCOMPARE(lines.size(), 5);
        QVERIFY(lines[0].startsWith("size,stencil,spacing,") && lines[3].startsWith("9,5,0.125,"));
        QCOMPARE(test::contentsOf(folder.filePath("rows.csv")), run.out.toUtf8());
        QCOMPARE(QImage(folder.filePath("plot.png")).size(), QSize(500, 400));
        QCOMPARE(test::runProgram("run plate --sweep size=5,x").status, 2);
    }
};

WARPFIELD_SUITE(LabWindowTest)
#include "lab_window_test.moc"
