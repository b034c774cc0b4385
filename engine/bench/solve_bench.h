#pragma once

#include "engine/bench/measurement.h"
#include "engine/core/settings.h"

namespace warpfield {

/// The laplace plate in double precision, to be solved until its residual has fallen by 1e-10.
Settings plateToSolve();

/// Multigrid from start to tolerance. On the CPU, beside hypre's PFMG on as many cores. Then the same
/// for the patchwork.
Benchmark benchSolve(const Settings& settings);

} // namespace warpfield
