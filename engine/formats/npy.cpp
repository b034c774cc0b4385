#include "engine/formats/npy.h"

#include <QStringList>

#include <bit>

namespace warpfield {
namespace {

/// Format 1.0: eight bytes of magic and version, two of length, then text that ends at byte 128.
template <typename Number>
QByteArray npyHeader(const Grid& grid) {
    static_assert(std::endian::native == std::endian::little);
    constexpr int textBytes = 118;
    QStringList shape;
    for (const int side : grid.sides)
        shape.prepend(QString::number(side));
    const QString text = QString("{'descr': '<%1%2', 'fortran_order': False, 'shape': (%3), }")
                             .arg(std::is_floating_point_v<Number> ? 'f'
                                  : std::is_signed_v<Number>       ? 'i'
                                                                   : 'u')
                             .arg(sizeof(Number))
                             .arg(shape.size() == 1 ? shape.front() + ',' : shape.join(", "));
    return QByteArray("\x93NUMPY\x01").append('\0').append(char{textBytes}).append('\0') +
           text.leftJustified(textBytes - 1).toLatin1() + '\n';
}

} // namespace

void writeNpy(const Dataset& dataset, QIODevice& file) {
    const Grid& grid = std::get<Grid>(dataset.geometry);
    forEachBand(grid, dataset.pointArrays.front(), RowOrder::Upwards,
                [&]<typename Number>(qint64 first, const std::vector<Number>& numbers) {
                    if (first == 0)
                        file.write(npyHeader<Number>(grid));
                    file.write(reinterpret_cast<const char*>(numbers.data()),
                               std::ssize(numbers) * qint64{sizeof(Number)});
                });
}

} // namespace warpfield
