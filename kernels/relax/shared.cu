// The `shared` kernel: a block copies its points and their halo to shared memory, and sweeps from there.
//
// Each value then leaves global memory about once instead of nine times. But the L1 cache gives `simple` that
// for free, and a sweep still reads and writes the whole plate: only more sweeps a pass get past the copy
// ceiling.
#include "kernels/relax/block_steps.h"
#include "kernels/relax/cuda_pass.cuh"

namespace warpfield::relax {
namespace {

template <typename Rule, typename Real = typename Rule::Real>
__global__ void sweepShared(Rule rule, Grid<Real> from, Grid<Real> to, int firstRow) {
    extern __shared__ Packet<char> memory[]; // NOLINT(modernize-avoid-c-arrays)
    const Block block{static_cast<int>(blockDim.x), static_cast<int>(blockDim.y)};
    const SharedTile<Real> tile{reinterpret_cast<Real*>(memory), static_cast<int>(blockIdx.x) * block.x,
                                static_cast<int>(blockIdx.y) * block.y + firstRow, block};

    tile.fetch(from, static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y));
    __syncthreads(); // Every thread must get here, so the bounds guard comes after it.

    const int i = tile.firstColumn + static_cast<int>(threadIdx.x);
    const int j = tile.firstRow + static_cast<int>(threadIdx.y);
    if (rule.isFree(i, j))
        to(i, j) = rule.relaxed(tile, i, j);
}

} // namespace

template <typename Real>
CudaPass<Real> sharedPass(const AnyRule<Real>& anyRule, Block block) {
    return std::visit(
        [&]<typename Rule>(const Rule& rule) {
            return passOverPoints(sweepShared<Rule>, "sweepShared", "kernels/relax/shared.cu", rule, block,
                                  SharedTile<Real>::size(block) * sizeof(Real));
        },
        anyRule);
}

template CudaPass<float> sharedPass(const AnyRule<float>&, Block);
template CudaPass<double> sharedPass(const AnyRule<double>&, Block);

} // namespace warpfield::relax
