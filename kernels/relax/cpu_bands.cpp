// Cuts a pass of the CPU's `tiled` kernel into tasks.
#include "kernels/relax/cpu_passes.h"
#include "kernels/relax/solver.h"

#include <numeric>

namespace warpfield::relax {
namespace {

// Deeper passes gain little, since their halos grow. Both divide the usual 100 sweeps between reports.
constexpr int deepestJacobiPass = 25;
constexpr int deepestColouredPass = 10;

LaunchShape cutIntoStrips(int nx, int ny, Block block, int widest, int threads, int depth) {
    const int width = divideUp(nx, divideUp(nx, widest));
    const int strips = divideUp(nx, width);
    // Cutting a strip across costs two more halos, so cut only until the threads can share evenly.
    const int wanted = strips >= 8 * threads ? 1 : threads / std::gcd(strips, threads);
    const int height = std::max({divideUp(ny, wanted), 2 * depth, cpu::pointsPerTask / (width * depth)});
    LaunchShape shape = evenTiles(block, nx, ny, width, height);
    shape.stepsPerLaunch = depth;
    return named(shape, "Strip", "kernels/relax/cpu_strips.cpp");
}

template <typename Real>
void enqueueStrips(const StripJob<Real>& job, const LaunchShape& strips, cpu::Loops& loops, Norms* norms) {
    const auto ofTiles = std::make_shared<std::vector<Norms>>(strips.blocks);
    loops.add({static_cast<int>(strips.blocks),
               [=, tileOf = strips.tile, sweepTile = bestTileSweeper<Real>()](int task) {
                   Tile tile = tileOf(task);
                   tile.endColumn = std::min(tile.endColumn, job.from.nx);
                   tile.endRow = std::min(tile.endRow, job.from.ny);
                   (*ofTiles)[task] = sweepTile(job, tile);
               }});
    if (job.measure)
        loops.add({1, [=](int) { *norms = combined(*ofTiles); }});
}

} // namespace

int cpuStripColumns(Block block, Precision precision) {
    // The default block then makes a strip whose band fits the L1 cache.
    return block.threads() * (precision == Precision::Single ? 2 : 1);
}

template <typename Real>
CpuPass<Real> cpuStripPass(const AnyRule<Real>& rule, std::optional<Real> omega, const Exact<Real>& exact,
                           Block block, int threads) {
    const int widest = cpuStripColumns(block, precisionOf<Real>);
    const auto cut = [=](int depth) {
        return std::visit(
            [&](const auto& own) { return cutIntoStrips(own.nx, own.ny, block, widest, threads, depth); },
            rule);
    };
    const auto enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int depth, cpu::Loops& loops,
                             Norms* norms = nullptr) {
        enqueueStrips<Real>({rule, omega, exact, from, to, depth, norms != nullptr}, cut(depth), loops,
                            norms);
    };
    const int deepest = omega ? deepestColouredPass : deepestJacobiPass;
    return {.deepest = deepest,
            .shape = cut(deepest),
            .enqueue = enqueue,
            .deepestMeasuring = deepest,
            .enqueueMeasuring = enqueue};
}

template CpuPass<float> cpuStripPass(const AnyRule<float>&, std::optional<float>, const Exact<float>&, Block,
                                     int);
template CpuPass<double> cpuStripPass(const AnyRule<double>&, std::optional<double>, const Exact<double>&,
                                      Block, int);

} // namespace warpfield::relax
