// How far a field is from the solution of its discrete equations.
//
// A small update or residual does not prove a small error: a slow method creeps, and in single precision it
// freezes. So the field is held against one multigrid solve of the same plate in double precision.
#pragma once

#include "kernels/progress.h"
#include "kernels/relax/solver.h"

namespace warpfield {

/// The share by which an answer, or what it rests on, may be off before there is a warning.
inline constexpr double tolerableShare = 0.02;

struct ErrorEstimate {
    double distance = 0; ///< The largest, over all points that are not insulators.
    double range = 0;    ///< Of the field. For a solution that is the same everywhere, its size instead.
    double size = 0;     ///< The largest absolute value of the solution.
};

/// Throws RunError if multigrid finds no answer that is good enough to judge by.
ErrorEstimate estimateError(const relax::Plate& plate, const relax::Solver& solver, Processor processor,
                            int threads, const Progress& progress);

} // namespace warpfield
