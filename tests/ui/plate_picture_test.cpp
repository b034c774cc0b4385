// What the window and the figures show of a plate of several materials: its overlays, its shape and its
// plots.
#include "tests/support/gestures.h"
#include "tests/support/scene.h"
#include "ui/figure.h"
#include "ui/overlay.h"
#include "ui/plate/annotations.h"
#include "ui/plots_panel.h"

#include <QTabBar>
#include <QToolButton>

using namespace warpfield;
using test::WindowDriver;

namespace {

/// Of the unit square on black, 100 pixels wide.
QImage paintedOverlay(const Overlay& overlay, const Region& region = {}) {
    QImage image(100, 100, QImage::Format_RGB32);
    image.fill(Qt::black);
    QPainter painter(&image);
    paintOverlay(painter, image.rect(), region, overlay);
    painter.end();
    return image;
}

Plot plotTitled(const QString& title, const QString& subject = {}) {
    return {.title = title, .subject = subject, .series = {{.name = "T", .points = {{0, 1}, {1, 2}}}}};
}

} // namespace

class PlatePictureTest : public QObject {
    Q_OBJECT

private slots:
    void materialsAndFluidsAreOutlinedInColoursOfTheirOwn() {
        Overlay overlay;
        overlay.materials = {{0.25, 0, 0.25, 1}};
        overlay.fluids = {{0.75, 0, 0.75, 1}};
        const QImage image = paintedOverlay(overlay);
        QCOMPARE(image.pixelColor(25, 50), outlineColour(ShapeInk::Kind::Material));
        QCOMPARE(image.pixelColor(75, 50), outlineColour(ShapeInk::Kind::Fluid));
    }

    void theHottestAndColdestPointsAreMarkedEvenInACornerButNotOutOfView() {
        Overlay overlay;
        overlay.hottest = QPointF(0, 0);
        overlay.coldest = QPointF(0.8, 0.5);
        const QImage image = paintedOverlay(overlay);
        QVERIFY(image.pixelColor(7, 94).red() > 200 && image.pixelColor(7, 94).blue() < 100);
        QVERIFY(image.pixelColor(80, 49).blue() > 200 && image.pixelColor(80, 49).red() < 100);
        QCOMPARE(paintedOverlay(overlay, {0.2, 0.6, 0.2, 0.6}), paintedOverlay({}));
    }

    void onlyAThinPlateIsStretchedAndByARoundFactor() {
        QCOMPARE(fitted({0, 0.5, 0, 0.05}, {1000, 600}), QSizeF(1000, 100));
        QCOMPARE(fitted({0, 0.1, 0, 0.002}, {1000, 600}), QSizeF(1000, 200));
        QCOMPARE(fitted({0, 0.002, 0, 0.1}, {1000, 600}), QSizeF(120, 600));
    }

    void aThinPlateCanBeDrawnOn() {
        WindowDriver ui(test::scene("plate", "extent=0.1x0.002 unit=C size=201 solver=multigrid"));
        openDrawingTools(ui);
        QVERIFY(ui.window().fieldView().map().height() > 80);
        clickOn(ui, "Rectangle");
        clickOn(ui, "insulator");
        dragOnPlate(ui, {{0.0201, 0.00052}, {0.0399, 0.00148}});
        QCOMPARE(settingOf(ui, "shapes"), "insulator rectangle filled 0.02,0.0005 0.04,0.0015");
    }

    void theFirstTabIsNamedByItsPlotAndOnlyWhatIsPlacedComesToTheFront() {
        SettingsModel model(test::scene("plate", "duration=10"));
        PlotsPanel panel(model);
        auto* tabs = panel.findChild<QTabBar*>("plots");
        Frame frame;
        frame.settings = model.settings();
        frame.convergence = plotTitled("Temperatures");
        frame.plots = {plotTitled("Heat flows")};
        panel.remember(frame);
        panel.showFrame(frame);
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Temperatures");
        QVERIFY(panel.findChild<QToolButton*>("against")->isHidden());

        frame.plots.push_back(plotTitled("Profile", "0,0 1,1"));
        panel.showFrame(frame);
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Profile");
        tabs->setCurrentIndex(1);
        panel.showFrame(frame);
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Heat flows");
    }
};

WARPFIELD_SUITE(PlatePictureTest)
#include "plate_picture_test.moc"
