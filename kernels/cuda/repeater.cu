#include "kernels/cuda/repeater.h"

namespace warpfield::cuda {
namespace {

/// It runs as one thread, since only one may set the condition.
__global__ void countTurn(cudaGraphConditionalHandle loop, int* turn, int times) {
    *turn = (*turn + 1) % times;
    cudaGraphSetConditional(loop, *turn != 0 ? 1 : 0);
}

} // namespace

void endTurn(const Stream& stream, cudaGraphConditionalHandle loop, int* turn, int times) {
    countTurn<<<1, 1, 0, stream.get()>>>(loop, turn, times);
}

} // namespace warpfield::cuda
