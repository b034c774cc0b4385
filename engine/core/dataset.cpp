#include "engine/core/dataset.h"

#include "kernels/portable.h"

#include <numeric>

namespace warpfield {

qint64 Grid::points() const {
    return std::accumulate(sides.begin(), sides.end(), qint64{1}, std::multiplies());
}

double Grid::coordinate(double index, int axis) const {
    if (axis == 1 && height)
        return *height * index / std::max(sides.at(1) - 1, 1);
    return width * index / std::max(columns() - 1, 1);
}

void UnstructuredMesh::addCell(quint8 type, std::span<const int> nodes) {
    corners.insert(corners.end(), nodes.begin(), nodes.end());
    cellEnds.push_back(static_cast<qint32>(corners.size()));
    cellTypes.push_back(type);
}

void forEachBandOfRows(qint64 rows, int columns, RowOrder order,
                       const std::function<void(qint64 first, qint64 count)>& use) {
    const qint64 bandRows = divideUp(1 << 20, columns);
    const qint64 bands = divideUp(rows, bandRows);
    for (qint64 band = 0; band < bands; ++band) {
        const qint64 first = (order == RowOrder::Upwards ? band : bands - 1 - band) * bandRows;
        use(first, std::min(bandRows, rows - first));
    }
}

std::vector<Numbers> readArrays(const std::vector<Array>& arrays, qint64 first, qint64 count) {
    std::vector<Numbers> parts;
    parts.reserve(arrays.size());
    for (const Array& array : arrays)
        parts.push_back(array.read(first, count));
    return parts;
}

std::vector<double> asDoubles(const Numbers& numbers) {
    return std::visit([](const auto& held) { return std::vector<double>(held.begin(), held.end()); },
                      numbers);
}

} // namespace warpfield
