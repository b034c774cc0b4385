// The `tiled` kernel for small plates: a block keeps a patch in its registers for dozens of sweeps.
//
// On a small plate a launch costs more than a sweep, so it pays to do many sweeps a launch, even though
// most of each patch is then halo. A warp holds a band of the patch, and a lane two columns of that band:
//
//              lane 0   1        31
//     warp 1     ■■ ⇄ ■■ ⇄ ... ■■     8 rows      ⇄  shuffles
//                ↕     ↕        ↕                  ↕  shared memory: only what a band's first and
//     warp 0     ■■ ⇄ ■■ ⇄ ... ■■     8 rows         last row lend to the next band
//
// It needs few registers, so it also serves the block sizes that strips cannot.
#include "kernels/cuda/gpu.h"
#include "kernels/relax/cuda_pass.h"
#include "kernels/relax/tiling.h"

#include <limits>

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
namespace warpfield::relax {
namespace {

constexpr int laneColumns = 2;
constexpr int bandRows = 8;
constexpr int patchColumns = laneColumns * warpLanes;
constexpr int deepest = 256;

template <typename Real>
struct alignas(laneColumns * sizeof(Real)) Pair {
    Real left;
    Real right;
};

/// A lane's two points of one row, with the point beyond each.
template <typename Real>
struct Wide {
    Real outerLeft, left, right, outerRight;

    __device__ explicit Wide(Pair<Real> own)
        : outerLeft(__shfl_up_sync(wholeWarp, own.right, 1)), left(own.left), right(own.right),
          outerRight(__shfl_down_sync(wholeWarp, own.left, 1)) {}
};

template <Stencil Shape, typename Real>
__device__ Pair<Real> lend(const Wide<Real>& row) {
    return {Column<Shape, Real>::lend(row.left, row.outerLeft + row.right),
            Column<Shape, Real>::lend(row.right, row.left + row.outerRight)};
}

template <Stencil Shape, typename Real>
__global__ __launch_bounds__(maxBlockThreads) void sweepPatches(Grid<Real> from, Grid<Real> to, Tiling across,
                                                                Tiling up, int depth) {
    __shared__ Pair<Real> lentDown[maxBlockThreads];
    __shared__ Pair<Real> lentUp[maxBlockThreads];

    const int thread = static_cast<int>(threadIdx.x);
    const int patchX = static_cast<int>(blockIdx.x) % across.count();
    const int patchY = static_cast<int>(blockIdx.x) / across.count();
    const int i = across.origin(patchX) + thread % warpLanes * laneColumns;
    const int firstRow = up.origin(patchY) + thread / warpLanes * bandRows;
    // The outermost bands have no neighbour. Any value will do there: it spoils only the halo.
    const int below = max(thread - warpLanes, 0);
    const int above = min(thread + warpLanes, static_cast<int>(blockDim.x) - 1);

    Pair<Real> band[bandRows];
    WARPFIELD_UNROLL
    for (int r = 0; r < bandRows; ++r)
        band[r] = *reinterpret_cast<const Pair<Real>*>(
            &from(min(i, from.pitch - laneColumns), min(firstRow + r, from.ny - 1)));

    for (int sweep = 0; sweep < depth; ++sweep) {
        const Wide<Real> first(band[0]);
        const Wide<Real> last(band[bandRows - 1]);
        __syncthreads();
        lentDown[thread] = lend<Shape>(first);
        lentUp[thread] = lend<Shape>(last);
        __syncthreads();

        Column<Shape, Real> left{.lent = lentUp[below].left};
        Column<Shape, Real> right{.lent = lentUp[below].right};
        const auto settle = [&](int r, Real newLeft, Real newRight) {
            band[r] = {from.inner(i, firstRow + r) ? newLeft : band[r].left,
                       from.inner(i + 1, firstRow + r) ? newRight : band[r].right};
        };
        WARPFIELD_UNROLL
        for (int r = 0; r < bandRows; ++r) {
            const Wide<Real> row = r == 0 ? first : r == bandRows - 1 ? last : Wide<Real>(band[r]);
            const Real newLeft = left.feed(row.outerLeft, row.left, row.right);
            const Real newRight = right.feed(row.left, row.right, row.outerRight);
            if (r > 0)
                settle(r - 1, newLeft, newRight);
        }
        settle(bandRows - 1, left.finish(lentDown[above].left), right.finish(lentDown[above].right));
    }

    WARPFIELD_UNROLL
    for (int r = 0; r < bandRows; ++r)
        if (across.owns(patchX, i) && up.owns(patchY, firstRow + r))
            *reinterpret_cast<Pair<Real>*>(&to(i, firstRow + r)) = band[r];
}

struct Layout {
    Tiling across;
    Tiling up;

    Layout(int nx, int ny, int blockWarps, int depth)
        : across{nx, patchColumns, roundUp(depth, laneColumns)}, up{ny, blockWarps * bandRows, depth} {}

    [[nodiscard]] bool possible() const { return across.possible() && up.possible(); }
    [[nodiscard]] int blocks() const { return across.count() * up.count(); }
};

/// Deeper passes save launches, but their wider halos make for more patches.
template <typename Real>
double cyclesPerSweep(const Layout& layout, int blockWarps, int depth) {
    constexpr double bandCycles = sizeof(Real) == sizeof(float) ? 130 : 230;
    constexpr double barrierCycles = 100;
    constexpr double loadAndStoreInSweeps = 4;
    const int blocksEach = divideUp(layout.blocks(), cuda::availability().gpus.front().multiprocessors);
    const double sweep = barrierCycles + bandCycles * divideUp(blocksEach * blockWarps, schedulers);
    return (launchCycles + (depth + loadAndStoreInSweeps) * sweep) / depth;
}

} // namespace

template <Stencil Shape, typename Real>
Pass<Real> patchPass(int nx, int ny, int blockWarps) {
    cuda::load(sweepPatches<Shape, Real>);
    Pass<Real> pass{
        .cyclesPerSweep = std::numeric_limits<double>::infinity(),
        .enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int depth, cudaStream_t stream) {
            const Layout layout(nx, ny, blockWarps, depth);
            sweepPatches<Shape><<<layout.blocks(), blockWarps * warpLanes, 0, stream>>>(
                from, to, layout.across, layout.up, depth);
        }};
    for (int depth = 1; depth <= deepest && Layout(nx, ny, blockWarps, depth).possible(); ++depth) {
        const double cycles = cyclesPerSweep<Real>(Layout(nx, ny, blockWarps, depth), blockWarps, depth);
        if (cycles < pass.cyclesPerSweep) {
            pass.cyclesPerSweep = cycles;
            pass.deepest = depth;
        }
    }
    return pass;
}

template Pass<float> patchPass<Stencil::FivePoint, float>(int, int, int);
template Pass<float> patchPass<Stencil::NinePoint, float>(int, int, int);
template Pass<double> patchPass<Stencil::FivePoint, double>(int, int, int);
template Pass<double> patchPass<Stencil::NinePoint, double>(int, int, int);

} // namespace warpfield::relax
// NOLINTEND(modernize-avoid-c-arrays)
