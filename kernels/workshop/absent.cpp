// Takes the place of this folder's CUDA code in a build made without nvcc.
#include "kernels/cuda/gpu.h"
#include "kernels/workshop/gpu_kernel.h"

namespace warpfield::workshop {

std::unique_ptr<GpuKernel> loadKernel(const std::string& /*ptx*/,
                                      const std::vector<ModuleVariable>& /*variables*/,
                                      const simt::KernelLaunch& /*launch*/) {
    cuda::refuseGpu();
}

double timeCopy(std::size_t /*bytes*/) {
    cuda::refuseGpu();
}

std::shared_ptr<void> pin(std::span<std::byte> /*memory*/) {
    cuda::refuseGpu();
}

} // namespace warpfield::workshop
