// What the writers make of a grid in metres, whose cells are not square and have arrays of their own.
#include "engine/formats/matrix_csv.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>
#include <QtEndian>

#include <cstring>

using namespace warpfield;

namespace {

/// 3 × 2 points, 0.25 m apart along x and 0.125 m along y.
Dataset twoCellsInMetres(bool prefersCells = false) {
    const auto counting = [](const char* name, const char* unit, double first) {
        return computedArray(name, unit,
                             [first](qint64 index) { return first + static_cast<double>(index); });
    };
    return {Grid{.sides = {3, 2}, .width = 0.5, .height = 0.125, .unit = "m"},
            {counting("T", "°C", 20.5)},
            {counting("flux_x", "W/m²", -7), counting("conductivity", "W/(m·K)", 50)},
            prefersCells};
}

QByteArray bytesWrittenBy(const std::function<void(QIODevice&)>& write) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    write(buffer);
    return buffer.data();
}

template <typename Data>
QString csvTextOf(const Data& data, CsvStyle style = CsvStyle::Comma) {
    return bytesWrittenBy([&](QIODevice& file) {
        CsvWriter csv(file, style);
        writeCsv(data, csv);
    });
}

std::vector<double> doublesIn(const QByteArray& bytes) {
    std::vector<double> numbers(bytes.size() / sizeof(double));
    std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(double));
    return numbers;
}

struct VtiArray {
    QString parent;
    std::vector<double> values;
    QString unit;

    bool operator==(const VtiArray&) const = default;
};

std::map<QString, VtiArray> arraysInVti(const QByteArray& document) {
    std::map<QString, VtiArray> arrays;
    QString parent;
    QString name;
    for (QXmlStreamReader xml(document); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name().endsWith(u"Data")) {
            parent = xml.name().toString();
        } else if (xml.name() == u"DataArray") {
            name = xml.attributes().value("Name").toString();
            xml.readNext();
            const QByteArray bytes = QByteArray::fromBase64(xml.text().toLatin1());
            arrays[name] = {parent, doublesIn(bytes.mid(sizeof(quint64))), {}};
        } else if (xml.attributes().value("name") == u"UNITS_LABEL") {
            arrays[name].unit = xml.readElementText();
        }
    }
    return arrays;
}

Results resultsWithUnits() {
    Results results{.quantities = {{"time", 32.0, "s"}, {"outcome", QString("Done")}, {"seconds", 0.5, "s"}},
                    .probes = {{{0.5, 0.5}, {{"value", std::nan(""), "°C"}}}}};
    results.groups["heat_flow"] = {{"top", -1.5, "W/m"}, {"=1+1, \"a\"", 1.5, "W/m"}};
    return results;
}

} // namespace

class FileUnitsTest : public QObject {
    Q_OBJECT

private slots:
    void aMatrixNamesItsUnitsInTheCorner() {
        QCOMPARE(csvTextOf(twoCellsInMetres()), "y\\x (m) T (°C),0,0.25,0.5\n"
                                                "0.125,23.5,24.5,25.5\n"
                                                "0,20.5,21.5,22.5\n");
    }

    void aMatrixWithUnitsReadsBackWithoutDoubts() {
        for (const CsvStyle style : {CsvStyle::Comma, CsvStyle::Semicolon}) {
            const FixedCells cells = parseFixedCells(csvTextOf(twoCellsInMetres(), style));
            QCOMPARE(cells.values, std::vector({23.5, 24.5, 25.5, 20.5, 21.5, 22.5}));
            QCOMPARE(cells.columns, 3);
            QCOMPARE(cells.doubts, QStringList());
        }
    }

    void preferredCellsAreListedAtTheirCentres() {
        QCOMPARE(csvTextOf(twoCellsInMetres(true)),
                 R"csv("x (m)","y (m)","flux_x (W/m²)","conductivity (W/(m·K))")csv"
                 "\n0.125,0.0625,-7,50\n0.375,0.0625,-6,51\n");
    }

    void aVtkImageHasBothSpacingsAndTheUnitOfEachArray() {
        const QByteArray vti = bytesWrittenBy([](QIODevice& file) { writeVtk(twoCellsInMetres(), file); });
        VERIFY_CONTAINS(vti, R"(Spacing="0.25 0.125 0.25")");
        VERIFY_CONTAINS(vti, R"(Name="length_unit" NumberOfTuples="1" format="ascii">109 0<)");
        const std::map<QString, VtiArray> expected{
            {"T", {"PointData", {20.5, 21.5, 22.5, 23.5, 24.5, 25.5}, "°C"}},
            {"flux_x", {"CellData", {-7, -6}, "W/m²"}},
            {"conductivity", {"CellData", {50, 51}, "W/(m·K)"}}};
        QVERIFY(arraysInVti(vti) == expected);
    }

    void numPyGetsThePointsOrARecordForEachCell() {
        const auto npy = [](const Dataset& dataset) {
            return bytesWrittenBy([&](QIODevice& file) { writeNpy(dataset, file); });
        };
        const QByteArray points = npy(twoCellsInMetres());
        QVERIFY(points.contains("{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }"));
        QCOMPARE(doublesIn(points.mid(128)), std::vector({20.5, 21.5, 22.5, 23.5, 24.5, 25.5}));

        // Four names need a longer header.
        Dataset dataset = twoCellsInMetres(true);
        for (const char* name : {"flux_y", "capacity"})
            dataset.cellArrays.push_back(computedArray(name, "", [](qint64) { return 0.5F; }));
        const QByteArray cells = npy(dataset);
        QVERIFY(cells.contains("[('flux_x', '<f8'), ('conductivity', '<f8'), ('flux_y', '<f8'), "
                               "('capacity', '<f8')], 'fortran_order': False, 'shape': (1, 2), }"));
        QCOMPARE(qFromLittleEndian<quint16>(cells.data() + 8), 246);
        QCOMPARE(cells[255], '\n');
        QCOMPARE(doublesIn(cells.mid(256)), std::vector<double>({-7, 50, 0.5, 0.5, -6, 51, 0.5, 0.5}));
    }

    void aGridWithoutUnitsGetsNoWordOfThem() {
        const Dataset bare{Grid{{3, 2}}, {computedArray("u", {}, [](qint64 index) { return 1.0F * index; })}};
        QCOMPARE(csvTextOf(bare), "y\\x,0,0.5,1\n0.5,3,4,5\n0,0,1,2\n");
        const QByteArray vti = bytesWrittenBy([&](QIODevice& file) { writeVtk(bare, file); });
        VERIFY_CONTAINS(vti, R"(Spacing="0.5 0.5 0.5")");
        for (const char* element : {"FieldData", "CellData", "InformationKey"})
            QVERIFY(!vti.contains(element));
    }

    void aHistoryNamesTheUnitsOfItsCurves() {
        History history("step", {"time", "residual", "heat_flow_a,b"}, {"s", "", "W"});
        history.add({3, {0.5, 1, 2}, 4});
        QCOMPARE(csvTextOf(history),
                 "step,\"time (s)\",residual,\"heat_flow_a,b (W)\",seconds\n3,0.5,1,2,4\n");
    }

    void answersAreNumbersWithUnitsAndTheirNamesStayText() {
        QCOMPARE(csvTextOf(resultsWithUnits().answers(), CsvStyle::Semicolon),
                 "quantity;value;unit\n"
                 "heat_flow_top;-1,5;\"W/m\"\n"
                 "\"heat_flow_=1+1, \"\"a\"\"\";1,5;\"W/m\"\n"
                 "time;32;s\n"
                 "probe1_value;;\"°C\"\n");
    }

    void jsonNamesTheUnitsWhereItHasTheNumbers() {
        const QJsonValue json = toJson(resultsWithUnits());
        QCOMPARE(json["heat_flow"]["top"], -1.5);
        QCOMPARE(json["units"]["heat_flow"]["top"], "W/m");
        QCOMPARE(json["units"]["time"], "s");
        QCOMPARE(json["units"]["probes"]["value"], "°C");
        QVERIFY(json["units"]["outcome"].isUndefined());
    }
};

WARPFIELD_SUITE(FileUnitsTest)
#include "file_units_test.moc"
