// Errors that no number of rays would mend, because the cells or the arithmetic are too coarse.
#pragma once

#include "engine/simulations/enclosure/side_caster.h"

namespace warpfield {

/// `thick-cells` and `unresolved-length`. They need no ray, and concern probes as much as nodes and walls.
std::vector<Warning> resolutionWarnings(const RayProblem& problem, const rays::Method& method,
                                        const Progress& progress);

/// `thick-cells` for probes, in a run whose own results are means over cells and so need no such warning.
std::optional<Warning> thickProbeWarning(const RayProblem& problem, std::span<const ProbeRun> probes);

} // namespace warpfield
