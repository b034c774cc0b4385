// The GPU's Jacobi kernels. Each lives in a file of its own.
#pragma once

#include "kernels/cuda/loops.cuh"
#include "kernels/relax/pass.h"
#include "kernels/relax/rules.h"

#include <optional>

namespace warpfield::relax {

template <typename Real>
using CudaPass = Pass<Real, cuda::Loops>;

template <typename Real>
CudaPass<Real> simplePass(const AnyRule<Real>& rule, Block block);
template <typename Real>
CudaPass<Real> unguardedPass(const AnyRule<Real>& rule, Block block, unsigned long long* strayWrites);
template <typename Real>
CudaPass<Real> sharedPass(const AnyRule<Real>& rule, Block block);
template <typename Real>
CudaPass<Real> cooperativePass(const AnyRule<Real>& rule, Block block);
template <typename Real>
CudaPass<Real> blockBarrierPass(const AnyRule<Real>& rule, Block block);

template <typename Real>
struct TiledPass {
    CudaPass<Real> pass;
    double cyclesPerSweep = 0; ///< An estimate, good enough to choose between kernels.
};

/// Cycles from the end of one kernel to the first data arriving in the next.
constexpr double launchCycles = 5000;
/// A multiprocessor issues instructions for this many warps at once.
constexpr int schedulers = 4;

/// For large plates. None unless the block has 4 or 8 warps, and the GPU the shared memory for them.
template <typename Real>
std::optional<TiledPass<Real>> stripPass(const AnyRule<Real>& rule, int blockWarps);

/// For small plates, and for large blocks.
template <typename Real>
TiledPass<Real> patchPass(const AnyRule<Real>& rule, int blockWarps);

/// A pass of one sweep by a kernel that takes (rule, from, to, first row, `more`...) and has a thread a
/// point.
template <typename Rule, typename Real, typename... More>
CudaPass<Real> passOverPoints(void (*kernel)(Rule, Grid<Real>, Grid<Real>, int, More...), const char* name,
                              const char* source, const Rule& rule, Block block, int sharedBytes,
                              More... more) {
    cuda::load(kernel);
    LaunchShape shape = named(threadForEachPoint(block, rule.nx, rule.ny), name, source, kernel);
    shape.dynamicSharedBytes = sharedBytes;
    return {.shape = shape,
            .enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int, cuda::Loops& loops) {
                const int tallest = 65535 * block.y; // CUDA's limit on gridDim.y.
                for (int row = 0; row < rule.ny; row += tallest) {
                    const dim3 blocks(divideUp(rule.nx, block.x),
                                      divideUp(std::min(rule.ny - row, tallest), block.y));
                    kernel<<<blocks, dim3(block.x, block.y), sharedBytes, loops.stream()>>>(rule, from, to,
                                                                                            row, more...);
                }
            }};
}

/// The 16 bytes that a thread can move with one instruction.
template <typename Real>
struct alignas(16) Packet {
    static constexpr int size = 16 / sizeof(Real);
    Real values[size]; // NOLINT(modernize-avoid-c-arrays): stays in registers
};

} // namespace warpfield::relax
