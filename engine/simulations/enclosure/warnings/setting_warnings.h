// Settings and arrays that go unused, and conditions that a model of the gas was not made for.
#pragma once

#include "engine/simulations/enclosure/walls.h"

namespace warpfield {

/// `unused-data`, `unknown-wall`, `unused-setting`, `units` and `out-of-range`.
std::vector<Warning> settingWarnings(const RaySettings& settings, const Geometry& geometry,
                                     const GasModel& gas, const WallModel& walls);

} // namespace warpfield
