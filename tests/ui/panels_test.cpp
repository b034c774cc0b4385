#include "engine/teaching/lessons/lesson.h"
#include "kernels/memory_watch.h"
#include "tests/support/scene.h"
#include "tests/support/window_driver.h"
#include "ui/field_view.h"
#include "ui/lab/lab.h"
#include "ui/lessons/lesson_player.h"
#include "ui/preferences.h"
#include "ui/results_panel.h"
#include "ui/table_panel.h"
#include "ui/timing_plot.h"

#include <QHeaderView>
#include <QPushButton>
#include <QSemaphore>
#include <QSplitter>

using namespace warpfield;

namespace {

void dragAcross(QWidget& widget, QPoint from, int pixels) {
    const QPoint to = widget.mapToGlobal(from + QPoint(pixels, 0));
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    QMouseEvent move(QEvent::MouseMove, widget.mapFromGlobal(to), to, Qt::NoButton, Qt::LeftButton, {});
    QApplication::sendEvent(&widget, &move);
    QCoreApplication::processEvents();
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, widget.mapFromGlobal(to));
    QCoreApplication::processEvents();
}

QSplitter& columnsOf(test::WindowDriver& ui) {
    return *ui.window().findChild<QSplitter*>("columns");
}

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { preferences().clear(); }

    void theNextWindowHasThePanelsAsTheyWereDragged() {
        int lab = 0;
        {
            test::WindowDriver ui(test::scene("plate", "size=9"));
            for (const auto& [handle, pixels] : {std::pair(1, 50), {2, -70}})
                dragAcross(*columnsOf(ui).handle(handle), columnsOf(ui).handle(handle)->rect().center(),
                           pixels);
            ui.window().lab().showTab("timeline");
            EVENTUALLY(ui.window().lab().width() == 480);
            dragAcross(ui.window(), ui.window().lab().geometry().topLeft() + QPoint(-2, 100), -60);
            lab = ui.window().lab().width();
            VERIFY_NEAR(lab, 540, 2);
        }
        test::WindowDriver ui(test::scene("plate", "size=9"));
        VERIFY_NEAR(columnsOf(ui).sizes().front(), 292 + 50, 2);
        VERIFY_NEAR(columnsOf(ui).sizes().back(), 380 + 70, 2);
        ui.window().lab().showTab("timeline");
        EVENTUALLY(ui.window().lab().width() == lab);
    }

    void theColumnsOfATableFollowItsPanel() {
        TablePanel panel;
        panel.showTables({{"Walls", {"Wall", "m²", "kW"}, {{"left", "1", "17"}}}});
        const auto* grid = panel.findChild<QTableWidget*>();
        for (const int width : {600, 300}) {
            panel.resize(width, 100);
            EVENTUALLY(std::abs(grid->horizontalHeader()->length() - width) < 3);
        }
    }

    void theEditorKeepsItsShareToo() {
        const auto editorColumn = [](test::WindowDriver& ui) {
            return static_cast<QSplitter*>(
                ui.window().findChild<QWidget*>("verdict")->parentWidget()->parentWidget());
        };
        int width = 0;
        {
            test::WindowDriver ui(test::scene("kernel"));
            const int before = editorColumn(ui)->sizes().front();
            dragAcross(*editorColumn(ui)->handle(1), {2, 50}, 90);
            width = editorColumn(ui)->sizes().front();
            VERIFY_NEAR(width, before + 90, 2);
        }
        test::WindowDriver ui(test::scene("kernel"));
        VERIFY_NEAR(editorColumn(ui)->sizes().front(), width, 2);
    }

    void aPanelThatHasGivenWayComesBackOnRequest() {
        test::WindowDriver ui(test::scene("plate", "size=9"));
        MainWindow& window = ui.window();
        const QWidget* settings = columnsOf(ui).widget(0);
        window.resize(800, 500);
        EVENTUALLY(!window.results().isVisible());
        QVERIFY(settings->isVisible());
        window.findChild<QAction*>("results panel")->trigger();
        QVERIFY(window.results().isVisible() && !settings->isVisible());
        window.resize(1280, 720);
        EVENTUALLY(settings->isVisible());
        window.findChild<QAction*>("settings panel")->trigger();
        QVERIFY(!settings->isVisible() && window.results().isVisible());
    }

    void theOverhangLiesBesideTheFieldAndGoesWithItsTab() {
        test::WindowDriver ui(test::scene("three-steps", "size=56x64 block=32x32 opengl=off"));
        FieldView& field = ui.window().fieldView();
        EVENTUALLY(ui.frame().finished);
        const auto redAround = [&](QPointF place) {
            const QImage patch = field.grab(QRect(field.toPixel(place).toPoint(), QSize(9, 9))).toImage();
            int red = 0;
            for (int pixel = 0; pixel < 81; ++pixel)
                red += patch.pixelColor(pixel % 9, pixel / 9) == QColor(0xf0, 0x50, 0x50) ? 1 : 0;
            return red;
        };
        ui.window().lab().showTab("blocks");
        EVENTUALLY(redAround({60, 20}) > 0); // Columns 57 to 64 have threads, but no points.
        QCOMPARE(redAround({45, 20}), 0);
        QCOMPARE(field.region().right, 56.5);
        ui.window().lab().showTab({});
        EVENTUALLY(redAround({60, 20}) == 0);
    }

    void theBarsOfTheSpeedChartFillALargeWidget() {
        TimingPlot plot;
        plot.resize(1200, 500);
        for (const char* setting : {"one", "two", "three"})
            plot.record({setting, 1, 1, "runs/s"});
        const QImage picture = plot.grab().toImage();
        int barPixels = 0;
        for (int y = 0; y < picture.height(); ++y)
            barPixels += picture.pixel(400, y) != picture.pixel(0, 0) ? 1 : 0;
        QVERIFY2(barPixels > picture.height() / 2, qPrintable(QString::number(barPixels)));
    }

    void settingsThatHideAMistakeOfferToShowItButNotInALesson() {
        test::WindowDriver ui(test::scene("tiny-kernels", "launches=2"));
        const auto* bar = ui.window().findChild<QWidget*>("symptom");
        QVERIFY(!bar->isVisible());
        ui.window().model().edit("mistake", "no-guard");
        VERIFY_CONTAINS(ui.label("hidden symptom"), "size 896");
        QVERIFY(bar->isVisible());
        bar->findChild<QPushButton*>("Show it")->click();
        EVENTUALLY(ui.label("Stray writes") == "128");
        QVERIFY(!bar->isVisible());
        ui.window().lessonPlayer().start(loadLesson("barriers"));
        ui.window().model().replace(changed(ui.window().model().settings(), "size=32 mistake=block-barrier"));
        QVERIFY(!bar->isVisible());
    }

    void aSizeThatNeedsGigabytesWaitsForAnAnswer() {
        test::WindowDriver ui(test::scene("plate", "device=cpu"));
        const auto* bar = ui.window().findChild<QWidget*>("memory");
        ui.window().engine().setRunning(false);
        ui.type("size", "16384"); // Two fields of a GiB each.
        EVENTUALLY(bar->isVisible());
        VERIFY_CONTAINS(ui.label("memory needed"),
                        QRegularExpression("needs 2(\\.0\\d)? GiB of main memory"));
        QCOMPARE(valueText(ui.window().model().settings(), "size"), "257");
        bar->findChild<QPushButton*>("Go ahead")->click();
        EVENTUALLY(valueText(ui.frame().settings, "size") == "16384");
        ui.type("block", "128");
        EVENTUALLY(valueText(ui.frame().settings, "block") == "128");
        QVERIFY(!bar->isVisible());
    }

    void leaveToTakeMemoryIsNotSpentOnEarlierSettings() {
        test::WindowDriver ui(test::scene("plate", "device=cpu"));
        Engine& engine = ui.window().engine();
        engine.setRunning(false);
        QSemaphore entered;
        QSemaphore released;
        engine.submit([&](const Session&) {
            entered.release();
            released.acquire();
            return QString();
        });
        entered.acquire();
        ui.window().model().edit("block", "128");
        engine.allowMemory();
        released.release();
        EVENTUALLY(valueText(ui.frame().settings, "block") == "128");
        ui.window().model().edit("size", "16384");
        EVENTUALLY(valueText(ui.frame().settings, "size") == "16384");
    }

    void aWatchHearsOfLargeNeedsThatCanBeMetAndOfEachOnce() {
        constexpr double gib = 1 << 30;
        QStringList heard;
        {
            const MemoryWatch watch([&](const std::string& sentence, double) { heard << sentence.c_str(); });
            for (const double needed : {1.0, 2.0, 2.5, 8.0})
                requireMemory("It", needed * gib, 10 * gib, "memory");
            VERIFY_CONTAINS(test::refusalOf([] { requireMemory("It", 20 * gib, 10 * gib, "memory"); }),
                            "only");
        }
        requireMemory("It", 50 * gib, 100 * gib, "memory");
        QCOMPARE(heard, QStringList({"It needs 2 GiB of memory.", "It needs 8 GiB of memory."}));
    }
};

WARPFIELD_SUITE(PanelsTest)
#include "panels_test.moc"
