// Takes the place of this folder's CUDA code in a build made without nvcc.
#include "kernels/cuda/gpu.h"
#include "kernels/relax/baselines.h"
#include "kernels/relax/solver.h"

namespace warpfield::relax {

std::unique_ptr<Solver> makeCudaSolver(const Plate& /*plate*/, const Tuning& /*tuning*/) {
    cuda::refuseGpu();
}

Baselines makeCudaBaselines(int /*size*/, Precision /*precision*/) {
    cuda::refuseGpu();
}

} // namespace warpfield::relax
