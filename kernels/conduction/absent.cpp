// Takes the place of this folder's CUDA code in a build made without nvcc.
#include "kernels/conduction/solver.h"
#include "kernels/cuda/gpu.h"

namespace warpfield::conduction {

std::unique_ptr<Solver> makeCudaSolver(const std::shared_ptr<const Problem>& /*problem*/,
                                       const Iteration& /*iteration*/, const relax::Tuning& /*tuning*/) {
    cuda::refuseGpu();
}

} // namespace warpfield::conduction
