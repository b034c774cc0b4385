// The GPU's kernels, as the solver sees them. Each lives in a file of its own.
#pragma once

#include "kernels/cuda/handles.h"
#include "kernels/execution.h"
#include "kernels/relax/stencil.h"

#include <functional>
#include <optional>

namespace warpfield::relax {

/// A kernel that has been loaded and fitted to one plate and one block size.
template <typename Real>
struct Pass {
    int deepest = 1;           ///< The most sweeps that one launch can do.
    double cyclesPerSweep = 0; ///< An estimate, good enough to choose between kernels.
    std::function<void(const Grid<Real>& from, const Grid<Real>& to, int depth, cudaStream_t stream)> enqueue;
};

/// Cycles from the end of one kernel to the first data arriving in the next.
constexpr double launchCycles = 5000;
/// A multiprocessor issues instructions for this many warps at once.
constexpr int schedulers = 4;

template <Stencil Shape, typename Real>
Pass<Real> simplePass(Block block);

/// For large plates. None unless the block has 4 or 8 warps, and the GPU the shared memory for them.
template <Stencil Shape, typename Real>
std::optional<Pass<Real>> stripPass(int nx, int ny, int blockWarps);

/// For small plates, and for large blocks.
template <Stencil Shape, typename Real>
Pass<Real> patchPass(int nx, int ny, int blockWarps);

/// The 16 bytes that a thread can move with one instruction.
template <typename Real>
struct alignas(16) Packet {
    static constexpr int size = 16 / sizeof(Real);
    Real values[size]; // NOLINT(modernize-avoid-c-arrays): stays in registers
};

} // namespace warpfield::relax
