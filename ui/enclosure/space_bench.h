#pragma once

#include "engine/bench/measurement.h"
#include "engine/core/settings.h"

namespace warpfield {

/// Opens the real window, turns its 3D view with the mouse while rays are cast, and measures the frame rate
/// and what the window costs the caster.
Benchmark benchSpaceView(const Settings& settings);

} // namespace warpfield
