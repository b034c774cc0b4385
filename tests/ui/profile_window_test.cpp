// The profile of a ray scene: how its line is placed, and its plots with their error bars.
#include "tests/support/space_driver.h"
#include "ui/export/drawing.h"
#include "ui/field_view.h"
#include "ui/plot_view.h"
#include "ui/plots_panel.h"
#include "ui/results_panel.h"

#include <qcustomplot.h>

using namespace warpfield;

namespace {

PlotView& sidePlot(test::SpaceDriver& ui) {
    return *ui.window().results().plotsPanel().plots().back();
}

void takeProfileTool(test::SpaceDriver& ui) {
    QTest::mouseClick(ui.window().findChild<QPushButton*>("Profile"), Qt::LeftButton);
}

} // namespace

class ProfileWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aLineOnTheFlatSliceIsStraightenedAndPlotsWhatTheSliceShows() {
        test::SpaceDriver ui(test::scene("cube", "size=5 rays=32 view=temperature temperature=500+1000*x"));
        FieldView& view = ui.window().fieldView();
        takeProfileTool(ui);
        QTest::mousePress(&view, Qt::LeftButton, {}, view.toPixel({0.2, 0.4}).toPoint());
        QTest::mouseRelease(&view, Qt::LeftButton, {}, view.toPixel({0.8, 0.4}).toPoint() + QPoint(0, 4));
        ui.settle();
        const auto [from, to] = ui.own().profile.value();
        QVERIFY(length(from - rays::Point{0.2, 0.5, 0.4}) < 0.01 && to.y == from.y && to.z == from.z);
        QVERIFY(!ui.own().pathsFrom && ui.frame().heatmap.overlay.profile);

        QVERIFY(sidePlot(ui).isVisible());
        QCOMPARE(sidePlot(ui).plot().y.label, "T, K");
        const Series series = sidePlot(ui).plot().series.at(0);
        VERIFY_NEAR(series.points.back().y(), 500 + 1000 * to.x, 1e-3);
        QVERIFY(series.errors.empty()); // It is given, and not found.

        ui.edit("slice-at", "0.9");
        QVERIFY(!ui.frame().heatmap.overlay.profile);
        ui.type("profile", " ");
        ui.settle();
        QVERIFY(ui.frame().plots.empty());
    }

    void aLineOnAWallPassesThroughItsPeakAndPlotsTheFlux() {
        test::SpaceDriver ui(test::scene("cube", "size=5 rays=256 view=walls highlight=bottom peaks=on"));
        const rays::Point peak = ui.scenery().peaks.at(0).at;
        takeProfileTool(ui);
        ui.drag(ui.pixelOf({0.03, peak.y, 0}) + QPoint(0, 2), ui.pixelOf({0.97, peak.y, 0}) + QPoint(0, 1));
        ui.settle();
        for (const rays::Point end : ui.own().profile.value())
            QVERIFY(std::abs(end.y - peak.y) < 1e-5 && std::abs(end.z) < 1e-5);
        QCOMPARE(ui.own().camera, Camera());

        const Plot plot = sidePlot(ui).plot();
        QCOMPARE(plot.title, "Wall profile");
        VERIFY_CONTAINS(plot.series[0].name, "bottom");
        const Results results = Session(ui.frame().settings).results({}, {});
        QCOMPARE(plot.series[0].points.size(), results.tables.at("profile").rows.size());
        const double middle = plot.series[0].points[20].y();
        VERIFY_NEAR(middle, ui.detail().walls[ui.scenery().highlighted.value()].flux.value / 1e3,
                    0.2 * middle);
    }

    void errorBarsAreDrawnAndExported() {
        test::SpaceDriver ui(test::scene("cube", "size=3 rays=32"));
        ui.type("profile", "-1,0.5,0.5 1,0.5,0.5"); // Half of it is outside.
        ui.settle();
        Plot plot = sidePlot(ui).plot();
        const auto* bars = qobject_cast<QCPErrorBars*>(sidePlot(ui).canvas().plottable(1));
        QVERIFY(bars != nullptr && std::isnan(bars->data()->at(3).errorPlus));
        QVERIFY(plot.series[0].errors[30] > 0);
        QCOMPARE(bars->data()->at(30).errorPlus, plot.series[0].errors[30]);

        const auto strokes = [&] {
            return encode(drawingOf(sidePlot(ui).canvas(), {}), "svg", {}).count("<polyline");
        };
        const qsizetype withBars = strokes();
        plot.series[0].errors.clear();
        sidePlot(ui).showPlot(plot);
        QVERIFY(withBars >= strokes() + 21);
    }
};

WARPFIELD_SUITE(ProfileWindowTest)
#include "profile_window_test.moc"
