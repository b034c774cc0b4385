#pragma once

#include "kernels/conduction/problem.h"
#include "kernels/execution.h"

namespace warpfield {

/// Nearly the factor at which SOR converges fastest. `timeStep` is a typical one, if the problem is in time.
double generalOmega(const conduction::Problem& problem, double timeStep, Processor processor);

} // namespace warpfield
