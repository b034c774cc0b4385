#pragma once

#include "engine/bench/measurement.h"
#include "engine/core/settings.h"

namespace warpfield {

/// A student's Jacobi kernel on a plate of 129 × 129 points, in the simulator.
Settings simulatedJacobi();

/// The simulator with all its checks: those sweeps; a matrix product, beside Oclgrind if that is installed;
/// and the time from an edit to its verdict in each exercise.
Benchmark benchKernel(const Settings& settings);

} // namespace warpfield
