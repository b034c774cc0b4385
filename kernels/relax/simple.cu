// The `simple` kernel: one thread a point, one launch a sweep.
//
// Every sweep reads and writes the whole plate, so on a large plate it can never be faster than a copy.
#include "kernels/relax/cuda_pass.h"

#include <algorithm>

namespace warpfield::relax {
namespace {

template <Stencil Shape, typename Real>
__global__ void sweepSimple(Grid<Real> from, Grid<Real> to, int firstRow) {
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int j = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y) + firstRow;
    sweepPoint<Shape>(from, to, i, j);
}

} // namespace

template <Stencil Shape, typename Real>
Pass<Real> simplePass(Block block) {
    cuda::load(sweepSimple<Shape, Real>);
    return {.enqueue = [block](const Grid<Real>& from, const Grid<Real>& to, int, cudaStream_t stream) {
        const int tallest = 65535 * block.y; // CUDA's limit on gridDim.y.
        for (int row = 0; row < from.ny; row += tallest) {
            const dim3 blocks(divideUp(from.nx, block.x),
                              divideUp(std::min(from.ny - row, tallest), block.y));
            sweepSimple<Shape><<<blocks, dim3(block.x, block.y), 0, stream>>>(from, to, row);
        }
    }};
}

template Pass<float> simplePass<Stencil::FivePoint, float>(Block);
template Pass<float> simplePass<Stencil::NinePoint, float>(Block);
template Pass<double> simplePass<Stencil::FivePoint, double>(Block);
template Pass<double> simplePass<Stencil::NinePoint, double>(Block);

} // namespace warpfield::relax
