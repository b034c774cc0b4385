// The line of a profile, as the mouse draws it.
#pragma once

#include "engine/simulations/enclosure/display/edges.h"

namespace warpfield {

/// The end of a line that starts at `from`. A line that is within a few pixels of running along x, y or z
/// then does so exactly, as it must to stay on a tube.
rays::Point straightened(rays::Point from, rays::Point to, double pixelsPerMetre);

/// The line, moved sideways to pass through `point` if it misses that by only a few pixels.
Edge movedThrough(const Edge& line, rays::Point point, double pixelsPerMetre);

/// Without the digits that a mouse cannot mean.
rays::Point withoutNoise(rays::Point point, const rays::Mesh& mesh);

} // namespace warpfield
