// Matrices as people save them, with titles, labels and units too: no row is dropped, and no label becomes a
// value, without a word.
#include "engine/formats/matrix_csv.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <random>

using namespace warpfield;

namespace {

using Cases = std::vector<std::pair<QString, QString>>;

const QString numberedByPandas =
    ",0,1,2,3,4\n0,,,,,\n1,,100,100,100,\n2,,,,,\n3,,-50.5,-50.5,-50.5,\n4,,,,,\n";

QJsonObject solvedWith(const QString& csv, const Probe& probe) {
    Settings settings = test::scene("plate", "size=5 solver=multigrid");
    setValue(settings, "fixed", csv);
    return test::resultsOf(settings, {probe});
}

} // namespace

class MatrixTest : public QObject {
    Q_OBJECT

private slots:
    void aMatrixAsPeopleSaveItLoadsLikeTheCleanOne_data() {
        QTest::addColumn<QByteArray>("csv");
        QTest::newRow("clean") << QByteArray("1.125,,-0.5\n,,\n,2,\n");
        QTest::newRow("semicolons") << QByteArray("1,125;;-0,5\n;;\n;2;");
        QTest::newRow("tabs") << QByteArray("1,125\t\t-0,5\n\t\t\n\t2\t\n");
        QTest::newRow("mark and CRLF") << QByteArray("\xEF\xBB\xBF"
                                                     "1.125,,-0.5\r\n,,\r\n,2,\r\n");
        QTest::newRow("title") << QByteArray("Plate; second try, 2024\n\n1.125,,-0.5\n,,\n,2,\n");
        QTest::newRow("padded title") << QByteArray("My plate;;\n1,125;;-0,5\n;;\n;2;\n");
        QTest::newRow("blank lines") << QByteArray("\n1.125, , -0.5\n  \n,,\n\n,2,\n\n\n");
        QTest::newRow("quoted") << QByteArray("\"1,125\",\"\",\"-0,5\"\n,,\n,\"2\",\n");
        QTest::newRow("numpy") << QByteArray("1.125e+00 nan -5e-01\nnan nan nan\nnan 2 nan\n");
    }

    void aMatrixAsPeopleSaveItLoadsLikeTheCleanOne() {
        QFETCH(QByteArray, csv);
        const QTemporaryDir folder;
        Settings settings = loadScene("plate");
        setValue(settings, "fixed", test::writeFile(folder.filePath("cells.csv"), csv));
        QCOMPARE(fixedCellsCsv(*settings.as<PlateSettings>().fixed), "1.125,,-0.5\n,,\n,2,\n");
    }

    void aBadMatrixNamesItsFault() {
        for (const auto& [csv, cause] :
             {std::pair{"1,2\n\n3,x\n", "\"x\" on line 3, column 2 is not a number"},
              {"1,x\n3,4\n", "line 1, column 2"},
              {"1O,\n3,4\n", "line 1, column 1"},
              {"1,2\n3\n4,5\n", "line 2 has 1 cells"},
              {"1,250\t2\n", "\"1,250\" on line 1 is ambiguous"},
              {"1.250;0,5\n", "ambiguous"},
              {"1,inf\n", "above the limit"},
              {" \n", "no cells"}})
            VERIFY_CONTAINS(test::refusalOf([csv = csv] { parseFixedCells(csv); }), cause);
    }

    void aFirstRowWithUnitsIsARow() {
        const QJsonObject results =
            solvedWith("100 °C,100 °C,100 °C,100 °C,100 °C\n,,,,\n,,,,\n,,,,\n0,0,0,0,0\n", {0.5, 1});
        VERIFY_NEAR(results["probes"][0]["value"].toDouble(), 100, 1e-4);
        QCOMPARE(test::warningsIn(results), QStringList());
    }

    void rowAndColumnNumbersAreNoValues() {
        const QJsonObject results = solvedWith(numberedByPandas, {0.5, 0.75});
        VERIFY_NEAR(results["probes"][0]["value"].toDouble(), 100, 1e-4);
        QCOMPARE(test::warningsIn(results), QStringList());
    }

    void commonStylesGiveTheSameCellsAndSayWhatWasSkipped() {
        for (const auto& [csv, skipped] :
             Cases{{"5,,7.5\n,-2,\n", ""},
                   {"5,NA,7.5\n#N/A,-2,null\n", ""},
                   {"5 - 7.5\nNone -2 <NA>\n", ""},
                   {"5 V;;7,5V\n;−2 volts;\n", "the unit V"},
                   {"My plate\n5,,7.5\n,-2,\n", "the title on line 1"},
                   {"2024 results,,\n5,,7.5\n,-2,\n", "the title on line 1"},
                   {"# Made by NumPy\n5 nan 7.5\nnan -2 nan\n# End\n", "the comment on line 4"},
                   {"Plate,,\n,,\nleft,middle,right\n°C,°C,°C\n5,,7.5\n,-2,\n", "the header on line 4"},
                   {",1,2,3\n1,5,,7.5\n2,,-2,\n", "the row numbers"},
                   {",A,B,C\n1,5,,7.5\n2,,-2,\n", "the labels"},
                   {"#,A,B,C\n1,5,,7.5\n2,,-2,\n", "the labels"},
                   {"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,NA,7.5\n\"2\",NA,-2,NA\n", "the labels"},
                   {"\"V1\" \"V2\" \"V3\"\n\"1\" 5 NA 7.5\n\"2\" NA -2 NA\n", "the labels"},
                   {"   0   1    2\n0  5 NaN  7.5\n1 NaN -2  NaN\n", "the labels"},
                   {"Row,1,2,3\n1,5,,7.5\n2,,-2,\n", "the labels"},
                   {",left,middle,right\ntop,5,,7.5\nbottom,,-2,\n", "the labels"},
                   {"y/x,0,0.5,1\n0.5,5,,7.5\n0,,-2,\n", "the labels"},
                   {"x,y,T\n0,0,\n0.5,0,-2\n1,0,\n0,1,5\n0.5,1,\n1,1,7.5\n", "x and y"},
                   {"# y x T\n1 0 5\n1 1 7.5\n1 .5 nan\n0 0 nan\n0 .5 -2\n0 1 nan\n", "x and y"},
                   {"Y (m);X (m);T\n1;0;5\n1;1;7,5\n1;0,5;\n0;0;\n0;0,5;-2\n0;1;\n", "x and y"},
                   {",x,y,T\n0,0,0,\n1,0.5,0,-2\n2,1,0,\n3,0,1,5\n4,0.5,1,\n5,1,1,7.5\n", "x and y"}}) {
            FixedCells cells;
            QCOMPARE(csv + test::refusalOf([&cells, csv = csv] { cells = parseFixedCells(csv); }), csv);
            QCOMPARE(csv + fixedCellsCsv(cells) + cells.doubts.join(' '), csv + "5,,7.5\n,-2,\n");
            QCOMPARE(cells.skipped.empty(), skipped.isEmpty());
            VERIFY_CONTAINS(cells.skipped.join(' '), skipped);
        }
    }

    void cleanMatricesRaiseNoDoubt() {
        for (const char* csv : {"1,2,3\n4,5,6\n7,8,9\n", "1,2,3\n4,5,6\n", "0,1\n1,0\n", "1,,2\n,3,\n", "7\n",
                                "Plate,,\n,,\n,1,\n,,\n", "T\n1\n2\n"})
            QCOMPARE(csv + parseFixedCells(csv).doubts.join(' '), csv);
    }

    void whatMayBeARowOrALabelIsDoubted() {
        for (const auto& [csv, doubt] : Cases{{"0,1,2\n,9,\n,,\n", "first row"},
                                              {"1,,9\n2,,\n3,4,\n", "first column"},
                                              {",0,0.5,1\n1,,9,\n0.5,,,\n0,,,\n", "look like labels"},
                                              {",0\n0,5\n1,7\n", "look like labels"},
                                              {"hot,hot,hot\n,,\n0,0,0\n", "Line 1"},
                                              {"top,100,100,100\n,,\n0,0,0\n", "Line 1"},
                                              {"100 W,,\n,,\n0,0,0\n", "Line 1"},
                                              {"0.25,0.75,100\n0.5,0.25,-50\n", "list of x, y and value"},
                                              {"5,-9999\n-9999,7\n", "-9999"},
                                              {"5,6,7,\n,,,\n8,8,8,\n", "ends with empty columns"},
                                              {"Plate,,\n,,\n5,6,7\n,,\n8,8,8\n", "begins with empty rows"},
                                              {"5\n\n7\n", "Blank lines"},
                                              {",a,b\nup,5,6\nTotal,5,6\n", "\"Total\""},
                                              {"y\\x,0,1\n0,5,6\n1,7,8\n", "do not fall"},
                                              {",a,b\n0,5,6\n1,7,8\n5,9,9\n", "none missing"}})
            QVERIFY2(parseFixedCells(csv).doubts.join(' ').contains(doubt), qPrintable(csv));
        QCOMPARE(test::warningsIn(solvedWith("0,1,2\n,9,\n,,\n", {0.5, 0.5})), QStringList("doubtful-input"));
    }

    void whatCannotBePlacedIsRefusedWithItsCause() {
        for (const auto& [csv, cause] :
             Cases{{"x,y,T\n0.25,0.75,100\n0.5,0.75,100\n0.5,0.25,-50.5\n0.75,0.25,-50.5\n",
                    "fixed=100 brush 0.25,0.75"},
                   {"x,y,T\n0,0,1\n0,0,2\n1,1,3\n0,1,4\n", "twice"},
                   {"row,col,value\n1,1,5\n2,3,6\n", "list of points"},
                   {"x [m],y [m],z [m],T\n0,0,0,5\n", "list of points"},
                   {"100 °C,300 K\n0,0\n", "one unit"},
                   {"5 kV,5 kV\n0,0\n",
                    "\"5 kV\" on line 1, column 1 is not a number; write it without a unit"},
                   {"$5,$6\n0,0\n", "line 1, column 1"},
                   {"#DIV/0!,\n0,0\n", "line 1, column 1"},
                   {",hot,\n0,0,0\n", "line 1, column 2"},
                   {"1,2,x,4\n1,2,3\n", "line 1, column 3"},
                   {"top,,\nbottom,1,2\n", "leave out labels"},
                   {"1,2\nTotal,3\n", "totals"}})
            VERIFY_CONTAINS(test::refusalOf([csv = csv] { parseFixedCells(csv); }), cause);
    }

    void aMatrixInASceneKeepsEveryNumber() {
        const QTemporaryDir folder;
        const Settings settings = loadScene(test::writeFile(
            folder.filePath("old.toml"), "fixed = '''\n" + numberedByPandas.toUtf8() + "'''\n"));
        const FixedCells& cells = *settings.as<PlateSettings>().fixed;
        QCOMPARE(fixedCellsCsv(cells), "# values only\n" + numberedByPandas);
        QCOMPARE(cells.doubts.size(), 1);

        saveScene(settings, folder.filePath("new.toml"));
        const Settings reopened = loadScene(folder.filePath("new.toml"));
        QCOMPARE(reopened.as<PlateSettings>().fixed->summary, cells.summary);
        QCOMPARE(reopened.as<PlateSettings>().fixed->doubts, QStringList());
    }

    void whatIsWrittenReadsBackWithoutDoubts() {
        std::mt19937 random(14);
        const std::array values{std::nan(""), std::nan(""), 0.0, 1.0, 2.0, 0.5, 1.125, -999.0};
        for (int round = 0; round < 3000; ++round) {
            FixedCells cells{.columns = 1 + static_cast<int>(random() % 4),
                             .rows = 1 + static_cast<int>(random() % 4),
                             .values = {},
                             .summary = {}};
            for (int row = 0; row < cells.rows; ++row)
                for (int column = 0; column < cells.columns; ++column) {
                    const bool label = round % 2 == 0 && (row == 0) != (column == 0);
                    cells.values.push_back(label ? row + column : values[random() % values.size()]);
                }
            const QString csv = fixedCellsCsv(cells);
            const FixedCells read = parseFixedCells(csv);
            QCOMPARE(fixedCellsCsv(read) + read.doubts.join(' ') + read.skipped.join(' '), csv);
        }
    }
};

WARPFIELD_SUITE(MatrixTest)
#include "matrix_test.moc"
