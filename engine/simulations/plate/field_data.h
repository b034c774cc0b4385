// Reads a solver's field out, a band of rows at a time, so that no second copy of it is ever held.
#pragma once

#include "engine/core/dataset.h"
#include "engine/simulations/plate/posed_plate.h"

namespace warpfield {

/// Calls `use(first row, values)`, with a vector of floats or of doubles. `grid` has `nx` and `ny`.
template <typename Points, typename Use>
void forEachBand(const Points& grid, const relax::Solver& solver, RowOrder order, const Use& use) {
    forEachBandOfRows(grid.ny, grid.nx, order, [&](qint64 first, qint64 count) {
        relax::Rows rows = solver.readRows(static_cast<int>(first), static_cast<int>(count));
        std::visit([&](auto& values) { use(static_cast<int>(first), values); }, rows);
    });
}

/// A small part of the field, which takes the plate's own indices.
class FieldRegion {
public:
    FieldRegion(const relax::Solver& solver, const Tile& tile);

    double operator()(int i, int j) const {
        return values_[(j - tile_.firstRow) * (tile_.endColumn - tile_.firstColumn) + i - tile_.firstColumn];
    }

private:
    Tile tile_;
    std::vector<double> values_;
};

/// Calls `use(region, j)` for each row from the bottom up. The region has that row and those next to it.
template <typename Points, typename Use>
void forEachRowWithNeighbours(const Points& grid, const relax::Solver& solver, const Use& use) {
    forEachBandOfRows(grid.ny, grid.nx, RowOrder::Upwards, [&](qint64 firstRow, qint64 rows) {
        const auto first = static_cast<int>(firstRow);
        const auto end = static_cast<int>(firstRow + rows);
        const FieldRegion u(solver, {0, grid.nx, std::max(first - 1, 0), std::min(end + 1, grid.ny)});
        for (int j = first; j < end; ++j)
            use(u, j);
    });
}

/// Gives the free points of `to` the values that they have in `from`, which has the same grid and precision.
void copyField(const PosedPlate& from, PosedPlate& to);
/// Of the bits of every point, bottom row first.
QString fieldChecksum(const PosedPlate& plate);

/// Bilinear, at a place on the plate. NaN outside the solid.
double interpolate(const PosedPlate& plate, QPointF place);

/// The array "u", with NaN outside the solid. With `cellsToo`, also the flux and the material of each cell.
Dataset fieldDataset(const PosedPlate& plate, const PlateUnits& units, bool cellsToo);

} // namespace warpfield
