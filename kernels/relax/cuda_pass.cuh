// The GPU's Jacobi kernels. Each lives in a file of its own.
#pragma once

#include "kernels/cuda/gpu.h"
#include "kernels/cuda/loops.cuh"
#include "kernels/relax/forecast.h"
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

/// The faster of those that there are.
template <typename Real>
std::optional<TiledPass<Real>> faster(const std::optional<TiledPass<Real>>& one,
                                      const std::optional<TiledPass<Real>>& other) {
    return !one || (other && other->cyclesPerSweep < one->cyclesPerSweep) ? other : one;
}

/// Cycles from the end of one kernel to the first data arriving in the next.
constexpr double launchCycles = 5000;

/// The cycles that a scheduler takes for one sweep of a warp's points, of which each lane has `lanePoints`.
/// `onHopper` was measured. A card with less arithmetic takes longer, in double precision up to 30 times.
template <typename Rule>
double warpSweepCycles(double onHopper, int lanePoints) {
    const int operations = lanePoints * operationsPerPoint(Rule::weighted);
    return std::max(onHopper, operations * cuda::card().cyclesPerOperation(precisionOf<typename Rule::Real>));
}

/// For large plates. None unless the block has 4 or 8 warps. It takes 4 where shared memory is too small
/// for 8.
template <typename Real>
std::optional<TiledPass<Real>> stripPass(const AnyRule<Real>& rule, int blockWarps);

struct NormMaxima;

/// What a pass needs to take the norms as it goes.
template <typename Real>
struct NormTools {
    Exact<Real> exact;
    NormMaxima* maxima = nullptr;
};

/// For passes of about ten sweeps, which can take the norms. None if the plate is too narrow, or the block
/// too large.
template <typename Real>
std::optional<TiledPass<Real>> jacobiRibbonPass(const AnyRule<Real>& rule, int blockWarps,
                                                const NormTools<Real>& tools);
template <typename Real>
std::optional<TiledPass<Real>> sorRibbonPass(const AnyRule<Real>& rule, double omega, int blockWarps,
                                             const NormTools<Real>& tools);

/// For small plates, and for large blocks.
template <typename Real>
TiledPass<Real> patchPass(const AnyRule<Real>& rule, int blockWarps, const NormTools<Real>& tools);

template <typename Rule>
Forecast forecastOf(const Rule& rule) {
    return {cuda::card(), 1.0 * rule.nx * rule.ny, precisionOf<typename Rule::Real>, Rule::weighted};
}

/// A block whose threads each have a column of so many points.
struct PointBlock {
    Block block;
    int threadRows = 1;
    int sharedBytes = 0;
};

/// A pass of one sweep by a kernel that takes (rule, from, to, first row, `more`...). A large plate is
/// launched in bands of rows.
template <typename Rule, typename Real, typename... More>
CudaPass<Real> passOverPoints(void (*kernel)(Rule, Grid<Real>, Grid<Real>, int, More...), const char* name,
                              const char* source, const Rule& rule, PointBlock points, More... more) {
    cuda::load(kernel);
    const Block block = points.block;
    const int height = block.y * points.threadRows;
    LaunchShape shape =
        named(threadForEachColumn(block, rule.nx, rule.ny, points.threadRows), name, source, kernel);
    shape.dynamicSharedBytes = points.sharedBytes;
    const int blockRows = divideUp(rule.ny, height);
    const double secondsEach = forecastOf(rule).secondsInMemory(block) / blockRows;
    return {.shape = shape,
            .enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int, cuda::Loops& loops) {
                const auto launchBand = [&](unsigned first, unsigned count) {
                    const dim3 blocks(divideUp(rule.nx, block.x), count);
                    kernel<<<blocks, dim3(block.x, block.y), points.sharedBytes, loops.stream()>>>(
                        rule, from, to, static_cast<int>(first) * height, more...);
                };
                inShortLaunches(blockRows, secondsEach, launchBand, mostGridSide);
            }};
}

/// The shuffle shows the compiler that all lanes agree, which makes the branches that depend on it cheap.
__device__ __forceinline__ int warpOfBlock() {
    return __shfl_sync(wholeWarp, static_cast<int>(threadIdx.x) / warpLanes, 0);
}

/// The 16 bytes that a thread can move with one instruction.
template <typename Real>
struct alignas(16) Packet {
    static constexpr int size = 16 / sizeof(Real);
    Real values[size]; // NOLINT(modernize-avoid-c-arrays): stays in registers
};

} // namespace warpfield::relax
