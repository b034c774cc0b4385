#include "tests/support/scene.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/field_view.h"
#include "ui/timing_plot.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QTemporaryDir>

#include <qcustomplot.h>

using namespace warpfield;
using test::scene;
using test::WindowDriver;

namespace {

int colourDistance(QRgb a, QRgb b) {
    return std::max(
        {std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))});
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnAPlateThatIsAlreadyWarming() {
        WindowDriver ui(scene(openingScene));
        EVENTUALLY(ui.frame().steps > 300 && ui.label("GLUP/s") != "–");
        auto* plot = ui.window().findChild<QCustomPlot*>();
        QCOMPARE(plot->graphCount(), 3);
        EVENTUALLY(plot->graph(2)->dataCount() > 1);
        QCOMPARE(plot->yAxis->scaleType(), QCPAxis::stLogarithmic);
        QVERIFY(ui.fitsSmallScreen());
        QCOMPARE(ui.part<QPushButton>("device", "cuda")->isEnabled(), test::hasGpu());
    }

    void noIsolineFollowsTheRoundingOfALevelField() {
        Heatmap heatmap{.legend = {.low = -1, .high = 1}};
        const auto hasLine = [&](float step) {
            std::ranges::copy(std::array{-step, step, -step, step},
                              heatmap.picture.prepare<Picture::HostMemory>(2, 2));
            return shade(heatmap, {}, {64, 64}, {}) != shade(heatmap, {}, {64, 64}, {.isolines = false});
        };
        QVERIFY(hasLine(0.05F));
        QVERIFY(!hasLine(1e-5F));
    }

    void pausesStepsAndResets() {
        WindowDriver ui(scene("plate", "tolerance=0 pace=max"));
        ui.press("Run");
        EVENTUALLY(!ui.frame().running);
        const qint64 paused = ui.frame().steps;
        QTest::qWait(100);
        QCOMPARE(ui.frame().steps, paused);
        ui.press("Step");
        ui.press("Step");
        EVENTUALLY(ui.frame().steps == paused + 2);
        QCOMPARE(ui.frame().convergence.series.front().points.back().x(), paused + 2);
        ui.press("Reset");
        EVENTUALLY(ui.label("Iterations") == "0");
        QTest::keyClick(ui.window().findChild<FieldView*>(), Qt::Key_Space);
        EVENTUALLY(ui.frame().running && ui.frame().steps > 0);
    }

    void theSizeSliderRestartsAndTheOthersCarryOn() {
        WindowDriver ui(scene("plate", "tolerance=0"));
        ui.press("Step");
        EVENTUALLY(!ui.frame().running);
        const qint64 steps = ui.frame().steps;

        QTest::keyClick(ui.part<QSlider>("block"), Qt::Key_Left);
        ui.choose("launch", "sync");
        ui.choose("kernel", "simple");
        ui.choose("device", "cpu");
        EVENTUALLY(ui.frame().settings.device == Device::Cpu);
        QCOMPARE(ui.frame().timing.setting, "257² · simple · CPU · sync · block 128");
        QCOMPARE(ui.frame().steps, steps);

        QTest::keyClick(ui.part<QSlider>("size"), Qt::Key_Right);
        EVENTUALLY(ui.frame().settings.as<PlateSettings>().size.x == 513);
        QCOMPARE(ui.frame().steps, 0);
        QCOMPARE(ui.part<QLineEdit>("size")->text(), "513");
    }

    void eachSettingTriedKeepsABar() {
        WindowDriver ui(scene("plate", "tolerance=0"));
        const auto& bars = ui.window().findChild<TimingPlot*>()->bars();
        EVENTUALLY(bars.size() == 1);
        ui.choose("launch", "stream");
        EVENTUALLY(bars.size() == 2);
        ui.choose("launch", "graph");
        ui.type("block", "32x4");
        EVENTUALLY(bars.back().setting.endsWith("graph · block 32x4"));
        QCOMPARE(bars.size(), 3);
    }

    void anEndedRunIsReplayedToTheSameAnswer() {
        WindowDriver ui(scene("laplace", "size=100"));
        EVENTUALLY(ui.frame().finished);
        ui.choose("kernel", "simple");
        EVENTUALLY(ui.label("message").contains("Answer unchanged"));
    }

    void badInputIsExplainedAndTheRunGoesOn() {
        WindowDriver ui(scene("plate", "tolerance=0"));
        ui.type("block", "5000");
        VERIFY_CONTAINS(ui.label("message"), "1024");
        QCOMPARE(ui.part<QLineEdit>("block")->text(), "256");
        ui.type("size", "1000000");
        EVENTUALLY(ui.label("message").contains("memory"));
        QCOMPARE(ui.part<QLineEdit>("size")->text(), "257");
        const qint64 steps = ui.frame().steps;
        EVENTUALLY(ui.frame().steps > steps);
    }

    void everyDisplayPathDrawsTheSamePictureTheRightWayUp() {
        if (QGuiApplication::platformName() == "offscreen")
            QSKIP("needs an X server");
        QList<QImage> pictures;
        for (const QString path :
             {"device=cpu opengl=off", "device=cpu opengl=on", "opengl=on", "opengl=off"}) {
            WindowDriver ui(scene("plate", "size=65 pace=max " + path));
            EVENTUALLY(ui.frame().finished);
            pictures << ui.canvasImage();
            QCOMPARE(ui.label("path").endsWith("no OpenGL"), path.endsWith("off"));
        }
        // The closed form gives 0.85 just above the middle of the bottom edge, and 0.05 just below the top.
        const QImage& plain = pictures.front();
        const QImage& ramp = colourRamp(ColourMap::Inferno);
        for (const double y : {0.05, 0.95}) {
            const QRgb drawn = plain.pixel(plain.width() / 2, qRound((1 - y) * plain.height()));
            QVERIFY(colourDistance(drawn, ramp.pixel(qRound(255 * std::exp(-M_PI * y)), 0)) < 8);
        }
        for (const QImage& picture : pictures) {
            QCOMPARE(picture.size(), plain.size());
            int unlike = 0;
            for (int y = 0; y < plain.height(); ++y)
                for (int x = 0; x < plain.width(); ++x)
                    unlike += colourDistance(picture.pixel(x, y), plain.pixel(x, y)) > 12 ? 1 : 0;
            QVERIFY2(unlike < plain.width() * plain.height() / 1000, qPrintable(QString::number(unlike)));
        }
    }

    void zoomsPansAndTellsTheValueUnderTheCursor() {
        WindowDriver ui(scene("plate", "size=33 pace=max precision=double tolerance=1e-12"));
        EVENTUALLY(ui.frame().finished);
        auto* view = ui.window().findChild<FieldView*>();
        const QPoint middle = view->findChild<QWidget*>("canvas")->geometry().center();
        QMouseEvent hover(QEvent::MouseMove, middle, view->mapToGlobal(middle), {}, {}, {});
        QApplication::sendEvent(view, &hover);
        EVENTUALLY(ui.label("cursor").endsWith("point (16, 16)   u = 0.20788"));

        for (int presses = 0; presses < 4; ++presses)
            QTest::keyClick(view, Qt::Key_Plus);
        const Region zoomed = view->region();
        QVERIFY(zoomed.width() < 0.3);
        EVENTUALLY(ui.frame().heatmap.covers.width() < 0.4);
        QTest::mousePress(view, Qt::LeftButton, {}, middle);
        QTest::mouseMove(view, middle + QPoint(50, 50));
        QTest::mouseRelease(view, Qt::LeftButton, {}, middle + QPoint(50, 50));
        QVERIFY(view->region().left < zoomed.left && view->region().bottom > zoomed.bottom);
        QTest::mouseDClick(view, Qt::LeftButton, {}, middle);
        VERIFY_NEAR(view->region().width(), 1, 1e-12);

        ui.choose("view", "error");
        EVENTUALLY(ui.frame().heatmap.legend.quantity == "|error|");
        QVERIFY(ui.frame().heatmap.legend.high < 1e-9);
    }

    void exportsThePictureTheFieldAndTheHistory() {
        const QTemporaryDir folder;
        WindowDriver ui(scene("laplace", "size=21x11"));
        EVENTUALLY(ui.frame().finished);
        ui.exportTo(0, folder.filePath("picture"));
        ui.exportTo(1, folder.filePath("field.csv"));
        ui.exportTo(2, folder.filePath("history.csv"));
        EVENTUALLY(ui.label("message") == "Saved " + folder.filePath("history.csv"));

        const QImage picture(folder.filePath("picture.png"));
        QVERIFY(picture.width() > 1200 && picture.height() < picture.width());
        QCOMPARE(test::contentsOf(folder.filePath("field.csv")).count('\n'), 12);
        QVERIFY(test::contentsOf(folder.filePath("history.csv"))
                    .startsWith("iteration,update,residual,error,seconds\n10,"));

        ui.exportTo(2, folder.filePath("history.txt"));
        EVENTUALLY(ui.label("message").contains("must end in .csv"));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 3);
    }

    void theSceneChooserAndTheThemeWork() {
        WindowDriver ui(scene("plate"));
        ui.press("Theme");
        QVERIFY(QApplication::palette().window().color().lightness() > 200);
        QTest::keyClick(ui.window().findChild<QComboBox*>("scene"), Qt::Key_Down);
        EVENTUALLY(ui.frame().finished && ui.frame().settings.scene == "laplace");
        QCOMPARE(ui.label("Update"), "0.00242");
        QCOMPARE(ui.frame().settings.theme, Theme::Light);
    }

    void closesWhileRunningAndStillWritesAnExport() {
        const QTemporaryDir folder;
        {
            WindowDriver ui(scene("plate", "size=2048 pace=max tolerance=0"));
            EVENTUALLY(ui.frame().running && ui.frame().steps > 0);
            ui.exportTo(1, folder.filePath("field.npy"));
            QVERIFY(ui.window().close());
        }
        QCOMPARE(QFileInfo(folder.filePath("field.npy")).size(), 128 + 4 * 2048 * 2048);
    }
};

WARPFIELD_SUITE(WindowTest)
#include "window_test.moc"
