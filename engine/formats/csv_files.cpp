#include "engine/formats/csv_files.h"

#include <cmath>

namespace warpfield {
namespace {

QStringList arrayNamesOf(const std::vector<Array>& arrays) {
    QStringList names;
    for (const Array& array : arrays)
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

void writeValues(const std::vector<Numbers>& columns, qint64 row, CsvWriter& csv) {
    for (const Numbers& column : columns)
        std::visit([&](const auto& numbers) { writeNumber(numbers[row], csv); }, column);
}

void writeMatrix(const Grid& grid, const Array& array, CsvWriter& csv) {
    const int columns = grid.columns();
    csv.corner(grid.unit.isEmpty()
                   ? QString()
                   : QString("(%1) %2").arg(grid.unit, headingWithUnit(array.name, array.unit)));
    for (int i = 0; i < columns; ++i)
        csv.number(grid.coordinate(i));
    csv.endRow();
    forEachBand(grid, array, RowOrder::Downwards, [&](qint64 first, const auto& numbers) {
        for (qint64 row = std::ssize(numbers) / columns - 1; row >= 0; --row) {
            csv.number(grid.coordinate(static_cast<double>(first + row), 1));
            for (int i = 0; i < columns; ++i)
                writeNumber(numbers[row * columns + i], csv);
            csv.endRow();
        }
    });
}

enum class Places { Points, Cells };

/// `counted` has as many points as there are places.
void writePlace(const Grid& grid, const Grid& counted, qint64 place, CsvWriter& csv) {
    for (int axis = 0; axis < std::ssize(grid.sides); ++axis) {
        const int side = counted.sides[axis];
        const double offset = side < grid.sides[axis] ? 0.5 : 0; // To the centre of a cell.
        if (grid.indexed)
            csv.numeral(QString::number(place % side + 1));
        else
            csv.number(grid.coordinate(static_cast<double>(place % side) + offset, axis));
        place /= side;
    }
}

void writeList(const Grid& grid, Places places, const std::vector<Array>& arrays, CsvWriter& csv) {
    const QStringList axes = grid.indexed ? QStringList{"i", "j", "k"} : QStringList{"x", "y", "z"};
    QStringList header;
    for (const QString& axis : axes.first(std::ssize(grid.sides)))
        header << headingWithUnit(axis, grid.unit);
    for (const Array& array : arrays)
        header << headingWithUnit(array.name, array.unit);
    csv.header(header);

    const Grid counted = places == Places::Cells ? grid.cells() : grid;
    forEachBandOfRows(counted.rows(), counted.columns(), RowOrder::Upwards,
                      [&](qint64 firstRow, qint64 rows) {
                          const qint64 first = firstRow * counted.columns();
                          const auto columns = readArrays(arrays, first, rows * counted.columns());
                          for (qint64 place = 0; place < rows * counted.columns(); ++place) {
                              writePlace(grid, counted, first + place, csv);
                              writeValues(columns, place, csv);
                              csv.endRow();
                          }
                      });
}

/// A place whose coordinates are NaN has no row.
void writePlaces(const std::vector<double>& coordinates, const std::vector<Array>& arrays, CsvWriter& csv) {
    const qint64 places = std::ssize(coordinates) / 3;
    csv.header(QStringList{"x", "y", "z"} + arrayNamesOf(arrays));
    const auto columns = readArrays(arrays, 0, places);
    for (qint64 place = 0; place < places; ++place) {
        if (std::isnan(coordinates[3 * place]))
            continue;
        for (int axis = 0; axis < 3; ++axis)
            csv.number(coordinates[3 * place + axis]);
        writeValues(columns, place, csv);
        csv.endRow();
    }
}

} // namespace

void writeCsv(const Dataset& dataset, CsvWriter& csv) {
    const auto* grid = std::get_if<Grid>(&dataset.geometry);
    if (const auto* mesh = std::get_if<UnstructuredMesh>(&dataset.geometry))
        dataset.prefersCells ? writePlaces(mesh->centroids, dataset.cellArrays, csv)
                             : writePlaces(mesh->positions, dataset.pointArrays, csv);
    else if (dataset.prefersCells)
        writeList(*grid, Places::Cells, dataset.cellArrays, csv);
    else if (grid->sides.size() == 2 && !grid->indexed && dataset.pointArrays.size() == 1)
        writeMatrix(*grid, dataset.pointArrays.front(), csv);
    else
        writeList(*grid, Places::Points, dataset.pointArrays, csv);
}

void writeCsv(const Listing& listing, CsvWriter& csv) {
    csv.header(QStringList(listing.heading) + arrayNamesOf(listing.columns));
    const auto columns = readArrays(listing.columns, 0, listing.rows);
    for (qint64 row = 0; row < listing.rows; ++row) {
        csv.text(listing.nameOf(row));
        writeValues(columns, row, csv);
        csv.endRow();
    }
}

void writeCsv(const History& history, CsvWriter& csv) {
    QStringList header(history.countName());
    for (int curve = 0; curve < history.curveNames().size(); ++curve)
        header << headingWithUnit(history.curveNames()[curve], history.curveUnit(curve));
    csv.header(header << "seconds");
    for (const Sample& sample : history.samples()) {
        for (const Quantity& quantity : history.quantitiesOf(sample))
            csv.value(quantity);
        csv.endRow();
    }
}

void writeCsv(const Quantities& quantities, CsvWriter& csv) {
    csv.header({"quantity", "value", "unit"});
    for (const Quantity& quantity : quantities) {
        csv.word(quantity.name);
        csv.value(quantity);
        csv.word(quantity.unit);
        csv.endRow();
    }
}

} // namespace warpfield
