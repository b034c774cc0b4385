#include "engine/formats/npy.h"

#include <QStringList>

#include <bit>

namespace warpfield {
namespace {

template <typename Number>
QString npyType() {
    static_assert(std::endian::native == std::endian::little);
    return QString("'<%1%2'")
        .arg(std::is_floating_point_v<Number> ? 'f'
             : std::is_signed_v<Number>       ? 'i'
                                              : 'u')
        .arg(sizeof(Number));
}

/// Format 1.0: eight bytes of magic and version, two of length, then text that ends at a multiple of 128.
QByteArray npyHeader(const Grid& grid, const QString& type) {
    constexpr qsizetype preamble = 10;
    constexpr qsizetype alignment = 128;
    QStringList shape;
    for (const int side : grid.sides)
        shape.prepend(QString::number(side));
    const QString text = QString("{'descr': %1, 'fortran_order': False, 'shape': (%2), }")
                             .arg(type, shape.size() == 1 ? shape.front() + ',' : shape.join(", "));
    const qsizetype length = ((preamble + text.size()) / alignment + 1) * alignment - preamble;
    return QByteArray("\x93NUMPY\x01")
               .append('\0')
               .append(static_cast<char>(length % 256))
               .append(static_cast<char>(length / 256)) +
           text.leftJustified(length - 1).toLatin1() + '\n';
}

template <typename Number>
void writeRaw(const std::vector<Number>& numbers, QIODevice& file) {
    file.write(reinterpret_cast<const char*>(numbers.data()), std::ssize(numbers) * qint64{sizeof(Number)});
}

void writePlainArray(const Grid& grid, const Array& array, QIODevice& file) {
    forEachBand(grid, array, RowOrder::Upwards,
                [&]<typename Number>(qint64 first, const std::vector<Number>& numbers) {
                    if (first == 0)
                        file.write(npyHeader(grid, npyType<Number>()));
                    writeRaw(numbers, file);
                });
}

/// One record for each point of `grid`, with a named field for each array.
void writeRecords(const Grid& grid, const std::vector<Array>& arrays, QIODevice& file) {
    QStringList fields;
    for (const Array& array : arrays)
        fields << QString("('%1', %2)").arg(array.name, npyType<double>());
    file.write(npyHeader(grid, '[' + fields.join(", ") + ']'));
    forEachBandOfRows(grid.rows(), grid.columns(), RowOrder::Upwards, [&](qint64 firstRow, qint64 rows) {
        const qint64 count = rows * grid.columns();
        std::vector<double> records(count * arrays.size());
        for (std::size_t field = 0; field < arrays.size(); ++field) {
            const std::vector<double> values =
                asDoubles(arrays[field].read(firstRow * grid.columns(), count));
            for (std::size_t record = 0; record < values.size(); ++record)
                records[record * arrays.size() + field] = values[record];
        }
        writeRaw(records, file);
    });
}

} // namespace

void writeNpy(const Dataset& dataset, QIODevice& file) {
    const Grid& grid = std::get<Grid>(dataset.geometry);
    if (dataset.prefersCells)
        writeRecords(grid.cells(), dataset.cellArrays, file);
    else
        writePlainArray(grid, dataset.pointArrays.front(), file);
}

} // namespace warpfield
