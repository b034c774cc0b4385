#pragma once

#include "engine/simulations/plate/drawing/marks.h"
#include "engine/simulations/plate/heat_account.h"
#include "kernels/relax/solver.h"

namespace warpfield {

/// The account of a uniform plate, whose conductivity is 1. A flow is what holding some points takes out of
/// the discrete equations, so the flows add up to the source once the run has converged.
HeatAccount uniformAccount(const PlateSettings& settings, const relax::Plate& plate,
                           const Runs<InkedPoint>& inked, const relax::Solver& solver);

} // namespace warpfield
