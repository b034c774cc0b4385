#pragma once

#include "engine/bench/measurement.h"
#include "engine/core/settings.h"

namespace warpfield {

/// A steel plate with a copper bar and a glass disc drawn on it, in time. Its bottom edge swings in
/// temperature, so that it never settles and every step has work to do.
Settings threeMaterials();

/// Steps in time a second, and how far the run raises the peak of the process's memory, for each point.
Benchmark benchSteps(const Settings& settings);

} // namespace warpfield
