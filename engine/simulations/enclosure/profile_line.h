// The points of a profile: where each lies in the gas, and on which wall.
#pragma once

#include "engine/simulations/enclosure/walls.h"

namespace warpfield {

/// A point of a wall face.
struct WallSpot {
    int face = 0;
    rays::Point at;
};

struct LinePoint {
    double distance = 0; ///< From the first end, in metres.
    rays::Point at;
    std::optional<rays::Location> inGas{}; ///< None in a solid, or outside the mesh.
    std::optional<WallSpot> onWall{};      ///< All points of a line have one, or none has.
};

/// Evenly spaced points. A line lies on a wall if it keeps as near to it as the facets of a curved wall
/// allow. Refuses a line that misses the mesh.
std::vector<LinePoint> pointsOfLine(const std::array<rays::Point, 2>& ends, const Geometry& geometry,
                                    const WallModel& walls, const Progress& progress);

} // namespace warpfield
