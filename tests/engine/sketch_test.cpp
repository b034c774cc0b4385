// Shapes, fixed cells and the means of looking closer.
#include "engine/run/earlier_runs.h"
#include "engine/simulations/plate/drawing/marks.h"
#include "engine/simulations/plate/drawing/overlays.h"
#include "engine/simulations/plate/drawing/shape_text.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <random>
#include <set>

using namespace warpfield;
using test::scene;

namespace {

Settings drawnOn(const QString& size, const QString& shapes) {
    Settings settings = scene("plate", "size=" + size);
    setValue(settings, "shapes", shapes);
    return settings;
}

/// One letter a point, top row first: a fixed value's digit, # for an insulator, + for a source.
QStringList plotOf(const Settings& settings) {
    QStringList rows(settings.as<PlateSettings>().size.y, QString(settings.as<PlateSettings>().size.x, '.'));
    for (const relax::Mark& mark : marksOf(settings.as<PlateSettings>()))
        for (int i = mark.firstColumn; i < mark.endColumn; ++i)
            rows[settings.as<PlateSettings>().size.y - 1 - mark.row][i] =
                mark.ink == relax::Ink::Fixed       ? QChar('0' + int(mark.value))
                : mark.ink == relax::Ink::Insulator ? QChar('#')
                                                    : QChar('+');
    return rows;
}

/// Floods the free points from `start`, across corners too, as the 9-point stencil would.
bool floodReachesRightEdge(QStringList rows, QPoint start) {
    const QRect plate(0, 0, int(rows.front().size()), int(rows.size()));
    for (std::vector<QPoint> open{start}; !open.empty();) {
        const QPoint at = open.back();
        open.pop_back();
        if (!plate.contains(at) || std::exchange(rows[at.y()][at.x()], '#') != '.')
            continue;
        if (at.x() == plate.right())
            return true;
        for (int step = 0; step < 9; ++step)
            open.push_back(at + QPoint(step % 3 - 1, step / 3 - 1));
    }
    return false;
}

Frame finishedFrame(const Settings& settings, const Viewport& viewport = {}) {
    Session session(settings);
    session.runToEnd();
    Frame frame;
    session.fill(viewport, frame);
    return frame;
}

const QString converged = " precision=double tolerance=1e-13 report-every=10";

} // namespace

class SketchTest : public QObject {
    Q_OBJECT

private slots:
    void aLaterShapeCoversAnEarlierOne() {
        QCOMPARE(plotOf(drawnOn("6x5", "fixed=1 rectangle filled 0.2,0.2 0.8,0.6; insulator line 0,0.4 1,0.4;"
                                       "erase brush 0.4,0.4 0.4,0.2; source=3 brush 1,0.8")),
                 QStringList({".....+", ".1111.", "##.###", ".1.11.", "......"}));
        QCOMPARE(plotOf(drawnOn("5", "fixed=2 rectangle 0.25,0.25 0.75,0.75")),
                 QStringList({".....", ".222.", ".2.2.", ".222.", "....."}));
    }

    void shapesHaveTheirAreaOnAFineMesh_data() {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<double>("area");
        QTest::newRow("disc") << "circle filled radius=0.3 0.5,0.5" << M_PI * 0.09;
        QTest::newRow("ring") << "circle width=0.1 radius=0.3 0.5,0.5" << 2 * M_PI * 0.3 * 0.1;
        QTest::newRow("quarter") << "circle filled radius=0.5 1,0" << M_PI / 16;
        QTest::newRow("line") << "line width=0.1 0.2,0.3 0.5,0.7" << 0.5 * 0.1 + M_PI * 0.0025;
        QTest::newRow("frame") << "rectangle width=0.1 0.7,0.2 0.2,0.6" << 0.6 * 0.5 - 0.4 * 0.3;
        QTest::newRow("beyond") << "line width=0.2 -1e6,0.5 1e6,0.5" << 0.2;
    }

    void shapesHaveTheirAreaOnAFineMesh() {
        QFETCH(QString, shape);
        QFETCH(double, area);
        double points = 0;
        for (const relax::Mark& mark : marksOf(drawnOn("16385", "fixed=1 " + shape).as<PlateSettings>()))
            points += mark.endColumn - mark.firstColumn;
        VERIFY_NEAR(points / 16384 / 16384, area, 2.0 / 16384);
    }

    void theThinnestShapesAreTightAndNeverVanish() {
        std::mt19937 random(6);
        const auto between = [&](double low, double high) {
            return std::uniform_real_distribution(low, high)(random);
        };
        for (int round = 0; round < 150; ++round) {
            const int side = int(between(9, 60));
            const QString size = QString::number(side);
            const QString wall = QString("insulator brush %1,0 %2,%3 %4,1")
                                     .arg(between(0.2, 0.8))
                                     .arg(between(0.2, 0.8))
                                     .arg(between(0, 1))
                                     .arg(between(0.2, 0.8));
            QVERIFY2(!floodReachesRightEdge(plotOf(drawnOn(size, wall)), {0, side / 2}),
                     qPrintable(size + wall));
            const QString ring =
                QString("insulator circle radius=%1 %2,0.5").arg(between(0.26, 0.4)).arg(between(0.48, 0.52));
            const QStringList rows = plotOf(drawnOn(size, ring));
            QCOMPARE(rows[side / 2][side / 2], '.');
            QVERIFY2(!floodReachesRightEdge(rows, {side / 2, side / 2}), qPrintable(size + ring));

            const QString at = QString(" %1,%2").arg(between(0, 1)).arg(between(0, 1));
            for (const QString& speck : QStringList{"circle radius=1e-6", "circle filled radius=1e-6",
                                                    "brush", "rectangle filled" + at})
                QVERIFY(!marksOf(drawnOn(size, "fixed=1 " + speck + at).as<PlateSettings>()).empty());
        }
        QVERIFY(floodReachesRightEdge(plotOf(drawnOn("21", "insulator line 0.5,0 0.5,0.9")), {0, 0}));
    }

    void shapesReadBackAndMistakesAreNamed() {
        const std::vector<DrawnShape> shapes =
            parseShapes("Circle FIXED = -0,5 radius=0.1 filled (0.5, 0.25)\nerase line 0,0 1,1;");
        QCOMPARE(shapesText(shapes), "fixed=-0.5 circle filled radius=0.1 0.5,0.25; erase line 0,0 1,1");
        QVERIFY(parseShapes(shapesText(shapes)) == shapes);
        for (const auto& [text, cause] :
             {std::pair{"erase brush 0,0; fixed=1 cirlce 0,0",
                        "shape 2, \"cirlce\" is not a word of a shape; the nearest is \"circle\""},
              {"fixed line 0,0 1,1", "needs a value"},
              {"fixed=1 line 0,0", "two points"},
              {"fixed=1 brush 0,5,0,5", "not a point"},
              {"line 0,0 1,1", "one of erase"}})
            VERIFY_CONTAINS(test::refusalOf([text = text] { parseShapes(text); }), cause);
        VERIFY_CONTAINS(test::refusalOf([] { parseShapes(QString("erase brush 0,0;").repeated(5001)); }),
                        "5,000");
    }

    void aMatrixIsResampledToTheNearestCellTopRowFirst() {
        Settings settings = scene("plate", "size=7x4");
        setValue(settings, "fixed", "1,,2\n,3,\n");
        QCOMPARE(plotOf(settings), QStringList({"11...22", "11...22", "..333..", "..333.."}));
    }

    void anExportedFieldLoadsAsFixedCells() {
        Session solved(scene("plate", "size=12x9" + converged));
        solved.runToEnd();
        Settings held = scene("plate", "size=12x9 iterations=3 bottom=0 precision=double");
        setValue(held, "fixed", test::fieldAs(solved, "csv"));
        QCOMPARE(test::resultsOf(held)["checksum"].toString(), solved.simulation().checksum());
    }

    void probesAndTheProfileFollowTheClosedForm() {
        Settings settings = scene("plate", "size=33 probes=0.5,0.5;7,7" + converged);
        setValue(settings, "profile", "0.5,0 0.5,1");
        const Frame frame = finishedFrame(settings);
        QCOMPARE(frame.plots.size(), 2);
        const std::vector<QPointF>& history = frame.plots[0].series[0].points;
        QVERIFY(history.size() > 50 && std::ranges::is_sorted(history, {}, &QPointF::y));
        QCOMPARE(history.front(), QPointF(0, 0));
        VERIFY_NEAR(history.back().y(), std::exp(-M_PI / 2), 1e-9);
        QVERIFY(std::isnan(frame.plots[0].series[1].points.back().y()));
        QCOMPARE(frame.plots[1].series.size(), 2);
        for (const Series& series : frame.plots[1].series)
            for (const QPointF point : series.points)
                VERIFY_NEAR(point.y(), std::exp(-M_PI * point.x()), 1e-9);
    }

    void arrowsPointDownTheGradient() {
        const Frame frame = finishedFrame(scene("plate", "size=49 arrows=on" + converged));
        QVERIFY(frame.heatmap.overlay.arrows.size() > 400);
        for (const QLineF& arrow : frame.heatmap.overlay.arrows) {
            const double phase = M_PI * arrow.center().x();
            VERIFY_NEAR(arrow.dx() / arrow.length(), -std::cos(phase), 2e-3);
            VERIFY_NEAR(arrow.dy() / arrow.length(), std::sin(phase), 2e-3);
        }
    }

    void largeCellsShowTheirNumbersAndThePausedStencil() {
        const Settings settings = scene("plate", "size=11 stencil=5 iterations=1 bottom=1 top=0");
        QVERIFY(finishedFrame(settings).heatmap.overlay.stencil.empty());
        const Heatmap heatmap =
            finishedFrame(settings, {.cursor = QPointF(0.52, 0.18), .paused = true}).heatmap;
        QCOMPARE(heatmap.overlay.numbers.size(), 121);
        QCOMPARE(heatmap.overlay.numbers[11 + 5].text, "0.250");
        QCOMPARE(heatmap.overlay.stencil.size(), 5);
        QCOMPARE(heatmap.overlay.stencil.front().at, QPointF(0.5, 0.2));
        VERIFY_CONTAINS(heatmap.legend.remark, "(5, 2) average 0.0625");
        QVERIFY(finishedFrame(scene("plate", "iterations=1")).heatmap.overlay.empty());
    }

    void anOutlineRunsAlongTheCellsOfAShape() {
        Settings settings = drawnOn("11", "insulator rectangle filled 0.2,0.3 0.6,0.4");
        settings.as<PlateSettings>().iterations = 1;
        const std::vector<QLineF> lines = finishedFrame(settings).heatmap.overlay.insulating;
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines.front(), QLineF(0.15, 0.25, 0.65, 0.25));
        QCOMPARE(lines.back(), QLineF(0.65, 0.25, 0.65, 0.45));
    }

    void outlinesPartTheInkedBlocksFromTheRest() {
        std::mt19937 random(3);
        const PlateGrid grid = gridOf(drawnOn("24", "").as<PlateSettings>());
        for (int trial = 0; trial < 60; ++trial) {
            const int stride = 1 + trial % 3;
            const int blocks = grid.nx / stride;
            std::vector<relax::Mark> marks;
            std::set<std::pair<int, int>> inked;
            for (int j = 0; j < grid.ny; ++j)
                for (int count = int(random() % 4); count > 0; --count) {
                    const int first = int(random() % grid.nx);
                    marks.push_back(
                        {j, first, std::min(first + 1 + int(random() % 9), grid.nx), relax::Ink::Fixed});
                    for (int i = first; i < marks.back().endColumn; ++i)
                        inked.emplace(i / stride, j / stride);
                }

            // A side of a block is known by twice its middle, counted in blocks.
            std::multiset<std::pair<int, int>> expected;
            for (int a = 0; a < blocks; ++a)
                for (int b = 1; b < blocks; ++b) {
                    if (inked.contains({a, b}) != inked.contains({a, b - 1}))
                        expected.emplace(2 * a + 1, 2 * b);
                    if (inked.contains({b, a}) != inked.contains({b - 1, a}))
                        expected.emplace(2 * b, 2 * a + 1);
                }
            std::multiset<std::pair<int, int>> drawn;
            const auto corner = [&](QPointF at) {
                return ((grid.inSpacings(at) + QPointF(0.5, 0.5)) / stride).toPoint();
            };
            for (const QLineF& line : bordersOf(marks, grid, grid.domain(), {blocks, blocks}).fixed) {
                const QPoint along = corner(line.p2()) - corner(line.p1());
                for (int step = 0; step < along.manhattanLength(); ++step) {
                    const QPoint middle =
                        2 * corner(line.p1()) + along * (2 * step + 1) / along.manhattanLength();
                    drawn.emplace(middle.x(), middle.y());
                }
            }
            QVERIFY2(drawn == expected, qPrintable(QString::number(trial)));
        }
    }

    void earlierRunsAreNamedByWhatDiffersAndGoWithTheProblem() {
        EarlierRuns runs;
        quint64 serial = 0;
        const auto labelsAfter = [&](const QString& changes) {
            Frame frame = finishedFrame(scene("plate", "size=17 " + changes));
            frame.answers = ++serial;
            runs.see(frame);
            QStringList labels;
            for (const Series& curve : runs.curves())
                labels << curve.name.section(':', 0, 0);
            return labels.join(", ");
        };
        QCOMPARE(labelsAfter(""), "");
        QCOMPARE(labelsAfter("stencil=5"), "stencil 9");
        QCOMPARE(labelsAfter("size=9"), "size 17 · stencil 9, size 17 · stencil 5");
        QCOMPARE(labelsAfter(""), "size 17 · stencil 5, size 9 · stencil 9");
        QCOMPARE(labelsAfter("top=1"), "");
    }
};

WARPFIELD_SUITE(SketchTest)
#include "sketch_test.moc"
