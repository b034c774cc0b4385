#include "engine/simulations/plate/field_data.h"

#include "engine/core/checksum.h"

namespace warpfield {
namespace {

/// Calls `edit(index, role)` for each point of a band that is not free.
template <typename Edit>
void forEachUnfree(const PosedPlate& plate, int firstRow, std::size_t points, const Edit& edit) {
    for (std::size_t index = 0; index < points;)
        for (const PointRole role : plate.rolesInRow(firstRow++)) {
            if (role != PointRole::Free)
                edit(index, role);
            ++index;
        }
}

/// Calls `edit(index)` for each point of a band that lies outside the solid.
template <typename Edit>
void forEachOutside(const PosedPlate& plate, int firstRow, std::size_t points, const Edit& edit) {
    if (plate.facts().hasBlanks)
        forEachUnfree(plate, firstRow, points, [&](std::size_t index, PointRole role) {
            if (role == PointRole::Outside)
                edit(index);
        });
}

std::vector<Array> cellArraysOf(const PosedPlate& plate, const PlateUnits& units) {
    const auto array = [columns = plate.grid().nx - 1](const char* name, const QString& unit, auto read) {
        return Array{name, unit, [columns, read](qint64 first, qint64 count) {
                         return Numbers(read(Tile{0, columns, static_cast<int>(first / columns),
                                                  static_cast<int>((first + count) / columns)}));
                     }};
    };
    const auto fluxAlong = [&plate](double conduction::Flux::*axis) {
        return [&plate, axis](const Tile& cells) {
            std::vector<double> values;
            for (const conduction::Flux& flux : plate.fluxes(cells))
                values.push_back(flux.*axis);
            return values;
        };
    };
    std::vector arrays{array("flux_x", units.flux, fluxAlong(&conduction::Flux::x)),
                       array("flux_y", units.flux, fluxAlong(&conduction::Flux::y)),
                       array("conductivity", units.conductivity,
                             [&plate](const Tile& cells) { return plate.conductivities(cells); })};
    if (!plate.capacities({0, 1, 0, 1}).empty())
        arrays.push_back(array("capacity", units.capacity,
                               [&plate](const Tile& cells) { return plate.capacities(cells); }));
    return arrays;
}

} // namespace

FieldRegion::FieldRegion(const relax::Solver& solver, const Tile& tile) : tile_(tile) {
    std::visit([this](const auto& values) { values_.assign(values.begin(), values.end()); },
               solver.read(tile));
}

void copyField(const PosedPlate& from, PosedPlate& to) {
    forEachBand(to.grid(), from.solver(), RowOrder::Upwards,
                [&]<typename Real>(int first, std::vector<Real>& values) {
                    const auto own = std::get<std::vector<Real>>(
                        to.solver().readRows(first, static_cast<int>(values.size() / to.grid().nx)));
                    forEachUnfree(to, first, values.size(),
                                  [&](std::size_t index, PointRole) { values[index] = own[index]; });
                    // New solid starts as all solid did.
                    forEachOutside(from, first, values.size(),
                                   [&](std::size_t index) { values[index] = own[index]; });
                    to.solver().writeRows(first, values);
                });
}

QString fieldChecksum(const PosedPlate& plate) {
    Checksum checksum;
    forEachBand(plate.grid(), plate.solver(), RowOrder::Upwards,
                [&](int, const auto& values) { checksum.add(std::span(values)); });
    return checksum.text();
}

double interpolate(const PosedPlate& plate, QPointF place) {
    const PlateGrid& grid = plate.grid();
    const double column = grid.inSpacings(place).x();
    const double row = grid.inSpacings(place).y();
    const int i = std::min(static_cast<int>(column), grid.nx - 2);
    const int j = std::min(static_cast<int>(row), grid.ny - 2);
    const FieldRegion u(plate.solver(), {i, i + 2, j, j + 2});
    const int nearestColumn = std::min(static_cast<int>(std::lround(column)), grid.nx - 1);
    const int nearestRow = std::min(static_cast<int>(std::lround(row)), grid.ny - 1);
    if (plate.roleAt(nearestColumn, nearestRow) == PointRole::Outside)
        return std::numeric_limits<double>::quiet_NaN();
    const auto at = [&](int x, int y) {
        return plate.roleAt(x, y) == PointRole::Outside ? u(nearestColumn, nearestRow) : u(x, y);
    };
    const auto along = [&](int y) { return std::lerp(at(i, y), at(i + 1, y), column - i); };
    return std::lerp(along(j), along(j + 1), row - j);
}

Dataset fieldDataset(const PosedPlate& plate, const PlateUnits& units, bool cellsToo) {
    const PlateGrid& grid = plate.grid();
    const auto read = [&plate, nx = grid.nx](qint64 first, qint64 count) {
        const auto firstRow = static_cast<int>(first / nx);
        relax::Rows rows = plate.solver().readRows(firstRow, static_cast<int>(count / nx));
        return std::visit(
            [&]<typename Real>(std::vector<Real>& values) {
                forEachOutside(plate, firstRow, values.size(), [&](std::size_t index) {
                    values[index] = std::numeric_limits<Real>::quiet_NaN();
                });
                return Numbers(std::move(values));
            },
            rows);
    };
    return {Grid{.sides = {grid.nx, grid.ny},
                 .width = grid.width,
                 .height = plate.facts().general ? std::optional(grid.height) : std::nullopt,
                 .unit = units.length},
            {{"u", units.temperature, read}},
            cellsToo ? cellArraysOf(plate, units) : std::vector<Array>()};
}

} // namespace warpfield
