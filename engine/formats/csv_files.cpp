#include "engine/formats/csv_files.h"

#include <numeric>

namespace warpfield {
namespace {

QStringList arrayNamesOf(const Dataset& dataset) {
    QStringList names;
    for (const Array& array : dataset.pointArrays)
        names << array.name;
    return names;
}

template <typename Number>
void writeNumber(Number number, CsvWriter& csv) {
    if constexpr (std::is_integral_v<Number> && sizeof number == 8)
        csv.numeral(QString::number(number)); // A double would lose its last digits.
    else
        csv.number(number);
}

void writeCells(const std::vector<Numbers>& columns, qint64 row, CsvWriter& csv) {
    for (const Numbers& column : columns)
        std::visit([&](const auto& numbers) { writeNumber(numbers[row], csv); }, column);
}

std::vector<Numbers> readColumns(const Dataset& dataset, qint64 first, qint64 count) {
    std::vector<Numbers> columns;
    columns.reserve(dataset.pointArrays.size());
    for (const Array& array : dataset.pointArrays)
        columns.push_back(array.read(first, count));
    return columns;
}

void writeMatrix(const Grid& grid, const Array& array, CsvWriter& csv) {
    const int columns = grid.columns();
    csv.corner();
    for (int i = 0; i < columns; ++i)
        csv.number(grid.coordinate(i));
    csv.endRow();
    forEachBand(grid, array, RowOrder::Downwards, [&](qint64 first, const auto& numbers) {
        for (qint64 row = std::ssize(numbers) / columns - 1; row >= 0; --row) {
            csv.number(grid.coordinate(first + row));
            for (int i = 0; i < columns; ++i)
                writeNumber(numbers[row * columns + i], csv);
            csv.endRow();
        }
    });
}

void writePlace(const Grid& grid, qint64 point, CsvWriter& csv) {
    for (const int side : grid.sides) {
        if (grid.indexed)
            csv.numeral(QString::number(point % side + 1));
        else
            csv.number(grid.coordinate(point % side));
        point /= side;
    }
}

void writePoints(const Dataset& dataset, const Grid& grid, CsvWriter& csv) {
    const QStringList axes = grid.indexed ? QStringList{"i", "j", "k"} : QStringList{"x", "y", "z"};
    csv.header(axes.first(std::ssize(grid.sides)) + arrayNamesOf(dataset));
    forEachBandOfRows(grid.rows(), grid.columns(), RowOrder::Upwards, [&](qint64 firstRow, qint64 rows) {
        const qint64 first = firstRow * grid.columns();
        const auto columns = readColumns(dataset, first, rows * grid.columns());
        for (qint64 point = 0; point < rows * grid.columns(); ++point) {
            writePlace(grid, first + point, csv);
            writeCells(columns, point, csv);
            csv.endRow();
        }
    });
}

void writeNodes(const Dataset& dataset, const UnstructuredMesh& mesh, CsvWriter& csv) {
    std::vector<std::size_t> order(mesh.nodeNumbers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t node) { return mesh.nodeNumbers[node]; });

    csv.header(QStringList{"x", "y", "z"} + arrayNamesOf(dataset) + QStringList("node"));
    const auto columns = readColumns(dataset, 0, std::ssize(order));
    for (const std::size_t node : order) {
        for (int axis = 0; axis < 3; ++axis)
            csv.number(mesh.positions[3 * node + axis]);
        writeCells(columns, static_cast<qint64>(node), csv);
        csv.numeral(QString::number(mesh.nodeNumbers[node]));
        csv.endRow();
    }
}

} // namespace

void writeCsv(const Dataset& dataset, CsvWriter& csv) {
    const auto* grid = std::get_if<Grid>(&dataset.geometry);
    if (grid == nullptr)
        writeNodes(dataset, std::get<UnstructuredMesh>(dataset.geometry), csv);
    else if (grid->sides.size() == 2 && !grid->indexed && dataset.pointArrays.size() == 1)
        writeMatrix(*grid, dataset.pointArrays.front(), csv);
    else
        writePoints(dataset, *grid, csv);
}

void writeCsv(const History& history, CsvWriter& csv) {
    csv.header(QStringList(history.countName()) + history.curveNames() + QStringList("seconds"));
    for (const Sample& sample : history.samples()) {
        for (const Quantity& quantity : history.quantitiesOf(sample))
            csv.value(quantity);
        csv.endRow();
    }
}

} // namespace warpfield
