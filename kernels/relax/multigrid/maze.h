// Multigrid for a maze: a plate whose passages are too fine or too long for the coarse grids to follow.
#pragma once

#include "kernels/relax/solver.h"

namespace warpfield::relax::multigrid {

/// Whether V-cycles fail on this plate, as a short trial shows. Only the places of its insulators and its
/// held points decide, so the answer is the same on either processor, in either precision and for any values.
/// It uses the levels that `solver`, a grid solver of this plate, has made for multigrid.
bool isMaze(Solver& solver, const Plate& plate);

/// Solves on the host by algebraic multigrid. `processor` keeps a copy of the field, to draw and to measure.
std::unique_ptr<Solver> makeMazeSolver(Processor processor, const Plate& plate, const Tuning& tuning);

} // namespace warpfield::relax::multigrid
