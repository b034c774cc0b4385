// The files, studies, lessons and clips of a plate in metres, through the real program.
#include "engine/run/replay.h"
#include "tests/support/program.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QImage>
#include <QTemporaryDir>

using namespace warpfield;
using test::contentsOf;
using test::runProgram;

namespace {

/// 2 W/(m·K) × 10 K / 0.4 m is 50 W/m², and over a height of 0.25 m that is 12.5 W/m.
const QString slab = "run conduction --extent 0.4x0.25 --size 5x3 --conductivity 2 --left 30 --right 20 ";
const QString coolingBar = "run conduction --extent 1x0.125 --size 17 --conductivity 1 --capacity 1 --left 0 "
                           "--initial 100 --duration 0.5 ";

/// Without their quotes.
std::vector<QStringList> csvRowsOf(const QString& text) {
    static const QRegularExpression separator(R"(,(?=([^"]*"[^"]*")*[^"]*$))");
    std::vector<QStringList> rows;
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts))
        rows.push_back(line.split(separator).replaceInStrings("\"", ""));
    return rows;
}

QString csvCell(const std::vector<QStringList>& rows, int row, const QString& column) {
    return rows.at(row).value(rows.front().indexOf(column), "no column " + column);
}

} // namespace

class ConductionFilesTest : public QObject {
    Q_OBJECT

private slots:
    void theFieldHasItsUnitsAndReloadsAsFixedCells() {
        const QTemporaryDir folder;
        const QJsonValue first =
            runProgram(slab + "--json --probe 0.1,0.125 --field t.csv --field t.vti", folder.path()).json();
        VERIFY_NEAR(first["probes"][0]["value"].toDouble(), 27.5, 1e-7);
        QCOMPARE(first["units"]["probes"]["value"], "°C");
        QCOMPARE(first["units"]["heat_flow"]["right"], "W/m");
        const auto rows = csvRowsOf(contentsOf(folder.filePath("t.csv")));
        QCOMPARE(rows.front().front(), "y\\x (m) u (°C)");
        QCOMPARE(rows.front().back(), "0.4");
        QCOMPARE(rows.at(1).front(), "0.25");
        for (const char* part : {R"(Spacing="0.1 0.125 0.1")", R"(Name="flux_x")", ">W/(m·K)<", ">°C<"})
            VERIFY_CONTAINS(contentsOf(folder.filePath("t.vti")), part);

        const test::Outcome again = runProgram("run conduction --extent 0.4x0.25 --size 5x3 --fixed t.csv "
                                               "--json --field again.csv",
                                               folder.path());
        QCOMPARE(test::warningsIn(again.json()), QStringList("no-solid")); // Every point is held.
        QCOMPARE(contentsOf(folder.filePath("again.csv")), contentsOf(folder.filePath("t.csv")));
    }

    void theViewOfFluxWritesTheCells() {
        const QTemporaryDir folder;
        QCOMPARE(runProgram(slab + "--view flux --field q.csv --field q.npy", folder.path()).status, 0);
        const auto rows = csvRowsOf(contentsOf(folder.filePath("q.csv")));
        QCOMPARE(rows.size(), 1 + 4 * 2);
        QCOMPARE(csvCell(rows, 8, "x (m)").toDouble(), 0.35);
        QCOMPARE(csvCell(rows, 8, "y (m)"), "0.1875");
        VERIFY_NEAR(csvCell(rows, 8, "flux_x (W/m²)").toDouble(), 50, 1e-5);
        QCOMPARE(csvCell(rows, 8, "conductivity (W/(m·K))"), "2");
        const QByteArray npy = contentsOf(folder.filePath("q.npy"));
        QVERIFY(npy.contains("('flux_x', '<f8')") && npy.contains("'shape': (2, 4)"));
    }

    void theAnswersAndTheReportNameEachShapeAsText() {
        const QTemporaryDir folder;
        const test::Outcome outcome =
            runProgram(slab + R"(--shapes "fixed=20 name==1+<b> rectangle filled 0.2,0 0.3,0.25" )"
                              "--answers a.csv --report r",
                       folder.path());
        VERIFY_DONE(outcome);
        const QString answers = contentsOf(folder.filePath("a.csv"));
        const QString flow = answers.section("\n\"heat_flow_=1+<b>\",", 1).section('\n', 0, 0);
        VERIFY_NEAR(flow.section(',', 0, 0).toDouble(), 25, 1e-6);
        QCOMPARE(flow.section(',', 1), "\"W/m\"");
        VERIFY_CONTAINS(answers, "\nhottest_value,30,\"°C\"\n");
        QCOMPARE(contentsOf(folder.filePath("r/answers.csv")), answers);
        const QString page = contentsOf(folder.filePath("r/index.html"));
        VERIFY_CONTAINS(page, "<td>heat_flow_=1+&lt;b&gt;</td><td>25</td><td>W/m</td>");
        QVERIFY(!page.contains("<b>"));
    }

    void aBadPathForTheAnswersIsRefusedBeforeTheRun() {
        const test::Outcome outcome = runProgram(slab + "--answers a.txt");
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
    }

    void aStudyAppendsTheGroupsAndEachRowsUnits() {
        const auto rows = csvRowsOf(runProgram(slab + "--sweep unit=C,K --probe 0.1,0").out);
        const QStringList& header = rows.at(0);
        QVERIFY(header.indexOf("warnings") < header.indexOf("balance_generated"));
        VERIFY_NEAR(csvCell(rows, 1, "heat_flow_right").toDouble(), 12.5, 1e-6);
        QCOMPARE(csvCell(rows, 1, "heat_flow_right_unit"), "W/m");
        QCOMPARE(csvCell(rows, 1, "probe1_value_unit"), "°C");
        QCOMPARE(csvCell(rows, 2, "probe1_value_unit"), "K");

        const QStringList plain = csvRowsOf(runProgram("run laplace --sweep size=5,9").out).at(0);
        QVERIFY(plain.contains("heat_flow_top"));
        QCOMPARE(plain.filter("_unit"), QStringList("rate_unit"));
    }

    void aLessonCanMakeClaimsAboutTheGroups() {
        const QTemporaryDir folder;
        const auto statusWith = [&](const QByteArray& claim) {
            test::writeFile(folder.filePath("l.toml"),
                            "[[step]]\nscene = 'conduction'\ntext = 'a'\n"
                            "set = { size = 5, left = 30, right = 20, conductivity = 2 }\nclaim = '" +
                                claim + "'");
            return runProgram("lesson l.toml --check", folder.path()).status;
        };
        QCOMPARE(statusWith("abs(heat_flow_right - 20) < 1e-6 && hottest_value == 30"), 0);
        QCOMPARE(statusWith("heat_flow_right > 21"), 1);
    }

    void theHistoryInTimeFollowsTheProbesOfTheCommandLine() {
        const QTemporaryDir folder;
        const QJsonValue results =
            runProgram(coolingBar + "--json --probe 0.5,0 --history h.csv", folder.path()).json();
        const auto rows = csvRowsOf(contentsOf(folder.filePath("h.csv")));
        const int last = static_cast<int>(rows.size()) - 1;
        QCOMPARE(csvCell(rows, last, "time (s)"), "0.5");
        QCOMPARE(csvCell(rows, last, "probe1 (°C)").toDouble(), results["probes"][0]["value"].toDouble());
        QCOMPARE(csvCell(rows, last, "heat_flow_left (W/m)").toDouble(),
                 results["heat_flow"]["left"].toDouble());
    }

    /// The chosen steps start very short and grow, so that even counts of them would crowd at the start.
    void theFramesOfAClipAreEvenlySpacedInTime_data() {
        QTest::addColumn<QString>("changes");
        QTest::newRow("chosen steps") << "size=129";
        QTest::newRow("more steps than are looked at") << "size=17 scheme=explicit time-step=1e-4";
    }

    void theFramesOfAClipAreEvenlySpacedInTime() {
        QFETCH(QString, changes);
        Session session(test::scene("conduction", "extent=1x0.125 conductivity=1 capacity=1 left=0 "
                                                  "initial=100 duration=0.5 " +
                                                      changes));
        session.runToEnd();
        const qint64 steps = session.simulation().steps();
        const std::vector<qint64> counts = clipStepsInTime(session, steps, 11, [](const char*, double) {});
        QCOMPARE(counts.size(), 11);
        QCOMPARE(counts.back(), steps);
        session.reset();
        for (int frame = 0; frame <= 10; ++frame) {
            runUntil(session, counts[frame], [] {});
            // Half of the longest step, which is a hundredth of the duration and may be stretched by 5%.
            VERIFY_NEAR(session.results().quantities.number("time"), 0.05 * frame, 0.5 * 0.0105 / 2);
        }
    }

    void theMiddleFrameOfAClipShowsTheMiddleOfTheTime() {
        const QTemporaryDir folder;
        const QString run = coolingBar + "--time-step 0.01 --picture-size 300 ";
        QCOMPARE(runProgram(run + "--frames 3 --clip c.png", folder.path()).status, 0);
        runProgram(run + "--iterations 25 --field middle.png", folder.path());
        QCOMPARE(QDir(folder.path()).entryList({"c-*"}).size(), 3);
        QCOMPARE(QImage(folder.filePath("c-0002.png")), QImage(folder.filePath("middle.png")));
    }

    void refiningAddsToTheResultsAndChangesNoneOfThem() {
        const QString run = slab + "--source 1000*sin(10*x) --probe 0.1,0 ";
        const QJsonValue coarse = runProgram(run + "--json").json();
        const QJsonValue fine = runProgram(run + "--json --size 9x5").json();
        const QJsonValue both = runProgram(run + "--json --refine").json();
        QCOMPARE(both["checksum"], coarse["checksum"]);
        QCOMPARE(both["refinement"]["fine_size"], QJsonArray({9, 5}));
        const QJsonValue probe = both["refinement"]["answers"].toArray().last();
        QCOMPARE(probe["quantity"], "probe1_value");
        QCOMPARE(probe["coarse"], coarse["probes"][0]["value"]);
        QCOMPARE(probe["fine"], fine["probes"][0]["value"]);
        QVERIFY(probe["change"].toDouble() != 0);
        for (const char* part : {"From 5 × 3 to 9 × 5 points", "heat_flow_right (W/m)"})
            VERIFY_CONTAINS(runProgram(run + "--refine").out, part);
    }

    void refiningIsRefusedBeforeTheRunWhereItCannotBeDone() {
        const test::Outcome outcome = runProgram("run cube --refine");
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.errors, "cannot be halved");
    }
};

WARPFIELD_SUITE(ConductionFilesTest)
#include "conduction_files_test.moc"
