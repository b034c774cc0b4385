#include "engine/simulations/plate/grid.h"

#include <cmath>

namespace warpfield {

QPointF PlateGrid::inSpacings(QPointF place) const {
    const double columns = (nx - 1) / width;
    return {place.x() * columns, place.y() * (hasSquareCells() ? columns : (ny - 1) / height)};
}

PlateGrid gridOf(const PlateSettings& settings) {
    const auto [nx, ny, unused] = settings.size;
    if (!settings.extent)
        return {nx, ny, 1, (ny - 1.0) / (nx - 1.0)};
    const double width = settings.extent->width();
    const double height = settings.extent->height();
    if (nx != ny || settings.sizeNamesRows)
        return {nx, ny, width, height};
    constexpr double mostCells = 1e9; // Far more than any memory holds, so such a plate is refused later.
    return {nx, 1 + static_cast<int>(std::clamp(std::round((nx - 1) * height / width), 2.0, mostCells)),
            width, height};
}

} // namespace warpfield
