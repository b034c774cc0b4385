// The patchwork: a plate of 32 × 32 patches, whose conductivities are seeded and log-uniform from 1 to 1e5.
#pragma once

#include "engine/bench/measurement.h"
#include "engine/core/settings.h"

namespace warpfield {

/// Adds its solve to a residual of 1e-9, on the CPU beside hypre's on as many cores. It has 1025² points,
/// unless the plate of `settings` is narrower. Throws if hypre reaches another field.
void addPatchwork(Benchmark& benchmark, const Settings& settings);

} // namespace warpfield
