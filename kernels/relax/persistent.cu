// Many sweeps in one launch. No point may start a sweep before its neighbours have finished the last one, and
// a neighbour may belong to another block: between sweeps there must be a barrier across the whole grid.
#include "kernels/cuda/resident.h"
#include "kernels/relax/block_steps.h"
#include "kernels/relax/cuda_pass.cuh"

#include <cooperative_groups.h>

namespace warpfield::relax {
namespace {

template <typename Rule>
__device__ void stepTile(const PingPong<Rule>& pingPong, int step, unsigned tile, unsigned tilesAcross) {
    pingPong(step, static_cast<int>(tile % tilesAcross * blockDim.x + threadIdx.x),
             static_cast<int>(tile / tilesAcross * blockDim.y + threadIdx.y));
}

/// A block that waited for one that is not running would wait for ever. So there are only as many blocks as
/// the GPU holds at once, and each takes several tiles.
template <typename Rule>
__global__ __launch_bounds__(maxBlockThreads) void sweepCooperative(PingPong<Rule> pingPong,
                                                                    unsigned tilesAcross, unsigned firstTile,
                                                                    unsigned endTile) {
    for (int step = 0; step < pingPong.steps(); ++step) {
        for (unsigned tile = firstTile + blockIdx.x; tile < endTile; tile += gridDim.x)
            stepTile(pingPong, step, tile, tilesAcross);
        cooperative_groups::this_grid().sync();
    }
}

/// BROKEN ON PURPOSE: __syncthreads waits for this block alone. Its neighbours may be sweeps ahead, or not
/// begun.
template <typename Rule>
__global__ __launch_bounds__(maxBlockThreads) void sweepFused(PingPong<Rule> pingPong, unsigned tilesAcross,
                                                              unsigned firstTile) {
    for (int step = 0; step < pingPong.steps(); ++step) {
        stepTile(pingPong, step, firstTile + blockIdx.x, tilesAcross);
        __syncthreads();
    }
}

constexpr auto persistentSource = "kernels/relax/persistent.cu";

/// A pass of up to `deepest` sweeps, by `launch(pingPong, first tile, tiles, loops)`. A plate that is too
/// large for one launch gets one sweep at a time, since only then are its tiles independent.
template <typename Rule, typename Start, typename Real = typename Rule::Real>
CudaPass<Real> passOfManySweeps(const Rule& rule, LaunchShape shape, int deepest, const Start& launch) {
    const Forecast forecast = forecastOf(rule);
    const int oddSteps = std::max(forecast.sweepsInMemory(shape.block) - 1, 0) | 1; // See PingPong::steps.
    const double secondsEach = forecast.secondsInMemory(shape.block) / static_cast<double>(shape.blocks);
    shape.stepsPerLaunch = deepest;
    const CudaPass<Real> pass{
        .deepest = deepest,
        .efficient = fusedSweeps,
        .shape = shape,
        .enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int depth, cuda::Loops& loops) {
            inShortLaunches(shape.blocks, secondsEach, [&](unsigned first, unsigned tiles) {
                launch(PingPong<Rule>{rule, from, to, depth}, first, tiles, loops);
            });
        }};
    return pass.noDeeperThan(oddSteps);
}

template <typename Rule, typename Real = typename Rule::Real>
CudaPass<Real> fitCooperative(const Rule& rule, Block block) {
    const auto kernel = sweepCooperative<Rule>;
    const LaunchShape shape =
        named(threadForEachPoint(block, rule.nx, rule.ny), "sweepCooperative", persistentSource, kernel);
    const int blocks = cuda::blocksThatFit(kernel, block.threads(), shape.blocks);
    return passOfManySweeps(
        rule, shape, longestBatch,
        [=](const PingPong<Rule>& pingPong, unsigned first, unsigned tiles, cuda::Loops& loops) {
            cuda::launchResident(kernel, blocks, dim3(block.x, block.y), loops.queue(), pingPong,
                                 divideUp(rule.nx, block.x), first, first + tiles);
        });
}

template <typename Rule, typename Real = typename Rule::Real>
CudaPass<Real> fitFused(const Rule& rule, Block block) {
    const auto kernel = sweepFused<Rule>;
    cuda::load(kernel);
    const LaunchShape shape =
        named(threadForEachPoint(block, rule.nx, rule.ny), "sweepFused", persistentSource, kernel);
    return passOfManySweeps(
        rule, shape, fusedSweeps,
        [=](const PingPong<Rule>& pingPong, unsigned first, unsigned tiles, cuda::Loops& loops) {
            kernel<<<tiles, dim3(block.x, block.y), 0, loops.stream()>>>(pingPong, divideUp(rule.nx, block.x),
                                                                         first);
        });
}

} // namespace

template <typename Real>
CudaPass<Real> cooperativePass(const AnyRule<Real>& anyRule, Block block) {
    return std::visit([&](const auto& rule) { return fitCooperative(rule, block); }, anyRule);
}

template <typename Real>
CudaPass<Real> blockBarrierPass(const AnyRule<Real>& anyRule, Block block) {
    return std::visit([&](const auto& rule) { return fitFused(rule, block); }, anyRule);
}

template CudaPass<float> cooperativePass(const AnyRule<float>&, Block);
template CudaPass<double> cooperativePass(const AnyRule<double>&, Block);
template CudaPass<float> blockBarrierPass(const AnyRule<float>&, Block);
template CudaPass<double> blockBarrierPass(const AnyRule<double>&, Block);

} // namespace warpfield::relax
