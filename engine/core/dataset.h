// A grid or a mesh with named arrays: what a simulation hands to the writers of files.
#pragma once

#include <QString>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace warpfield {

/// NaN stands where there is no value.
using Numbers =
    std::variant<std::vector<float>, std::vector<double>, std::vector<std::int8_t>, std::vector<std::uint8_t>,
                 std::vector<std::int16_t>, std::vector<std::uint16_t>, std::vector<std::int32_t>,
                 std::vector<std::uint32_t>, std::vector<std::int64_t>, std::vector<std::uint64_t>>;

/// Its numbers are fetched a part at a time, so that no second copy of a large field is ever held.
struct Array {
    QString name;
    QString unit;
    /// On a grid it is asked only for whole rows.
    std::function<Numbers(qint64 first, qint64 count)> read;
};

/// The array whose numbers are `valueAt(0)`, `valueAt(1)` and so on.
template <typename ValueAt>
Array computedArray(const QString& name, const QString& unit, ValueAt valueAt) {
    return {name, unit, [valueAt](qint64 first, qint64 count) {
                std::vector<decltype(valueAt(first))> values(count);
                std::ranges::generate(values, [&] { return valueAt(first++); });
                return Numbers(std::move(values));
            }};
}

/// Evenly spaced points from the origin on. Arrays run along x first, and from the bottom row up.
struct Grid {
    std::vector<int> sides;         ///< The points along each of one to three axes.
    double width = 1;               ///< From the first point to the last along x.
    bool indexed = false;           ///< The points have indices, which count from 1, in place of coordinates.
    std::optional<double> height{}; ///< The same along y, if the spacing there may differ from that along x.
    QString unit{};                 ///< Of the coordinates.

    [[nodiscard]] qint64 points() const;
    [[nodiscard]] int columns() const { return sides.front(); }
    [[nodiscard]] qint64 rows() const { return points() / columns(); }
    [[nodiscard]] double spacing(int axis = 0) const { return coordinate(1, axis); }
    /// The index may lie between points, as the centre of a cell does.
    [[nodiscard]] double coordinate(double index, int axis = 0) const;
    /// Of a plane grid: one whose sides count its cells, by which their arrays are read.
    [[nodiscard]] Grid cells() const { return {{sides.at(0) - 1, sides.at(1) - 1}}; }
};

/// Cells of any shape.
struct UnstructuredMesh {
    /// The name of a surface or a volume, whose cells have this tag in some array.
    struct Label {
        QString name;
        qint64 tag;
        int dimension;
    };

    std::vector<double> positions; ///< x, y and z of each node in turn.
    std::vector<qint32> corners;   ///< The nodes of each cell in turn.
    std::vector<qint32> cellEnds;  ///< Where each cell's nodes end in `corners`.
    std::vector<quint8> cellTypes; ///< As VTK numbers them.
    /// If the cells are preferred: x, y and z of each in turn, or NaN for one that has no volume by its type.
    std::vector<double> centroids;
    std::vector<Label> labels;

    void addCell(quint8 type, std::span<const int> nodes);
};

/// It may refer to its simulation, and so is good only until that changes.
struct Dataset {
    std::variant<Grid, UnstructuredMesh> geometry;
    std::vector<Array> pointArrays{};
    /// On a plane grid these have one column and one row fewer than the points, and are read by whole rows
    /// too.
    std::vector<Array> cellArrays{};
    /// The cells are what was asked to be shown, so a format that cannot hold both takes them.
    bool prefersCells = false;
    /// Further arrays on a mesh's cells, in which only those of its walls have values.
    std::vector<Array> surfaceArrays{};
};

/// A table with many rows, of which each has a name and numbers. Like a Dataset, it may refer to its
/// simulation.
struct Listing {
    QString heading{}; ///< Of the names.
    qint64 rows = 0;
    std::function<QString(qint64 row)> nameOf{};
    std::vector<Array> columns{};
};

enum class RowOrder { Upwards, Downwards };

/// Cuts `rows` rows into bands of about a million points, and calls `use(first row, rows)` for each.
void forEachBandOfRows(qint64 rows, int columns, RowOrder order,
                       const std::function<void(qint64 first, qint64 count)>& use);

/// Calls `use(first row, numbers)` for each band of an array on a grid, with a vector of the array's type.
template <typename Use>
void forEachBand(const Grid& grid, const Array& array, RowOrder order, const Use& use) {
    forEachBandOfRows(grid.rows(), grid.columns(), order, [&](qint64 first, qint64 count) {
        std::visit([&](const auto& numbers) { use(first, numbers); },
                   array.read(first * grid.columns(), count * grid.columns()));
    });
}

/// The same part of each.
std::vector<Numbers> readArrays(const std::vector<Array>& arrays, qint64 first, qint64 count);

std::vector<double> asDoubles(const Numbers& numbers);

} // namespace warpfield
