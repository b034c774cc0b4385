// Lengths of a mesh that the arithmetic is too coarse for. Both warnings are `unresolved-length`.
#pragma once

#include "engine/simulations/enclosure/problem.h"

namespace warpfield {

/// Rays start beside their wall, and the walk rounds in proportion to the cell. Both tell at the walls.
std::optional<Warning> walkWarning(const RayProblem& problem, Precision precision, bool gasMatters);

/// The nodes are stored in single precision, whatever the walk computes in.
std::optional<Warning> storageWarning(const RayProblem& problem, const Progress& progress);

} // namespace warpfield
