// Takes the place of this folder's CUDA code in a build made without nvcc.
#include "kernels/cuda/gpu.h"
#include "kernels/demos/experiment.h"

namespace warpfield::demos {

std::unique_ptr<Experiment> makeCudaTinyKernels(const Setup& /*setup*/) {
    cuda::refuseGpu();
}

std::unique_ptr<Experiment> makeCudaThreeSteps(const Setup& /*setup*/) {
    cuda::refuseGpu();
}

std::unique_ptr<Experiment> makeCudaNestedStruct(const Setup& /*setup*/) {
    cuda::refuseGpu();
}

} // namespace warpfield::demos
