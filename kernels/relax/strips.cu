// Fits the strips kernel to a plate and to this GPU.
#include "kernels/cuda/gpu.h"
#include "kernels/relax/strips.cuh"

#include <limits>

namespace warpfield::relax {
namespace {

using namespace strips;

constexpr double sideCost = 1.12; ///< Of a row that must hold a side edge, relative to one that need not.

struct Plan {
    Layout layout;
    double rowsInTurn = std::numeric_limits<double>::infinity(); ///< For the busiest multiprocessor.
};

/// Shorter pieces keep more multiprocessors busy, but each piece must first fill its line.
Plan planCuts(const Tiling& strips, int ny, int fillRows, int residentBlocks) {
    const int sides = std::min(strips.count(), 2);
    const int inner = strips.count() - sides;
    Plan best;
    for (int cuts = 1; cuts <= std::min(ny, residentBlocks); ++cuts) {
        const int waves = divideUp(strips.count() * cuts, residentBlocks);
        const int sideCuts = std::min((waves * residentBlocks - inner * cuts) / sides, 2 * cuts);
        Layout layout{strips, inner, divideUp(ny, cuts), divideUp(ny, sideCuts)};
        layout.sideBlocks = sides * divideUp(ny, layout.sideHeight);
        layout.blocks = layout.sideBlocks + inner * divideUp(ny, layout.innerHeight);
        const double innerRows = layout.innerHeight + fillRows;
        const double rows =
            (waves - 1) * innerRows + std::max(innerRows, sideCost * (layout.sideHeight + fillRows));
        if (rows < best.rowsInTurn)
            best = {layout, rows};
    }
    return best;
}

template <Stencil Shape, typename Real, int Stages>
std::optional<Pass<Real>> fit(int nx, int ny) {
    constexpr int deepest = Stages * stageSweeps;
    constexpr int threads = Stages * warpLanes;
    constexpr int sharedBytes = sizeof(SharedRows<Real, Stages>);
    const auto kernel = sweepStrips<Shape, Real, Stages>;
    const cuda::GpuInfo& gpu = cuda::availability().gpus.front();
    if (nx < stripColumns<Real> || sharedBytes > gpu.blockSharedBytes)
        return std::nullopt;
    cuda::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes),
                "loading a kernel");

    const int blocksEach = cuda::residentBlocks(kernel, threads, sharedBytes);
    const int fillRows = 2 * deepest + beatsThrough(Stages, Stages) * beatRows;
    const Plan plan =
        planCuts({nx, stripColumns<Real>, deepest}, ny, fillRows, gpu.multiprocessors * blocksEach);

    constexpr double cyclesPerRowSweep = 108;
    return Pass<Real>{
        .deepest = deepest,
        .cyclesPerSweep =
            launchCycles / deepest + plan.rowsInTurn * cyclesPerRowSweep * blocksEach / schedulers,
        .enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int depth, cudaStream_t stream) {
            kernel<<<plan.layout.blocks, threads, sharedBytes, stream>>>(from, to, plan.layout, depth);
        }};
}

} // namespace

template <Stencil Shape, typename Real>
std::optional<Pass<Real>> stripPass(int nx, int ny, int blockWarps) {
    switch (blockWarps) {
    case 4: return fit<Shape, Real, 4>(nx, ny);
    case 8: return fit<Shape, Real, 8>(nx, ny);
    default: return std::nullopt;
    }
}

template std::optional<Pass<float>> stripPass<Stencil::FivePoint, float>(int, int, int);
template std::optional<Pass<float>> stripPass<Stencil::NinePoint, float>(int, int, int);
template std::optional<Pass<double>> stripPass<Stencil::FivePoint, double>(int, int, int);
template std::optional<Pass<double>> stripPass<Stencil::NinePoint, double>(int, int, int);

} // namespace warpfield::relax
