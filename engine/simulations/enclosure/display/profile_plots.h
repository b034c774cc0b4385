#pragma once

#include "engine/core/plot.h"
#include "engine/simulations/enclosure/display/ray_moment.h"

namespace warpfield {

/// None without a profile. Otherwise that of the quantity that the slice has and, if the line lies on a wall,
/// that of the flux.
std::vector<Plot> profilePlots(const RayMoment& moment);

} // namespace warpfield
