// Reasons to doubt the error bars of rays that have been cast.
#pragma once

#include "engine/simulations/enclosure/side_caster.h"

namespace warpfield {

/// `lost-rays`, `few-hits`, `imbalance` and `no-temperature`, for the nodes, walls and view factors after a
/// whole epoch. They need only what the root of several ranks also has.
std::vector<Warning> samplingWarnings(const RayProblem& problem, const rays::Caster& caster,
                                      const Progress& progress);

/// `lost-rays` and `few-hits`, for probes.
std::vector<Warning> probeWarnings(const RayProblem& problem, std::span<const ProbeRun> probes,
                                   const Progress& progress);

} // namespace warpfield
