#include "kernels/lab/occupancy.h"

#include "kernels/cuda/handles.h"
#include "kernels/portable.h"

#include <cuda_occupancy.h>

namespace warpfield::lab {
namespace {

const cudaDeviceProp& deviceProperties() {
    static const cudaDeviceProp device = [] {
        cudaDeviceProp asked{};
        cuda::check(cudaGetDeviceProperties(&asked, 0), "describing itself");
        return asked;
    }();
    return device;
}

/// The runtime tells how many blocks fit, but only the toolkit's calculator tells why.
std::string limitOf(const cudaFuncAttributes& kernel, const LaunchShape& launch) {
    const cudaOccDeviceProp device(deviceProperties());
    const cudaOccFuncAttributes needs(kernel);
    const cudaOccDeviceState state;
    cudaOccResult result{};
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &needs, &state, launch.block.threads(),
                                                launch.dynamicSharedBytes) != CUDA_OCC_SUCCESS)
        return "unknown";
    if ((result.limitingFactors & OCC_LIMIT_WARPS) != 0)
        return "warp slots";
    if ((result.limitingFactors & OCC_LIMIT_REGISTERS) != 0)
        return "registers";
    return (result.limitingFactors & OCC_LIMIT_SHARED_MEMORY) != 0 ? "shared memory" : "block slots";
}

} // namespace

Occupancy occupancyOf(const LaunchShape& launch) {
    const cudaFuncAttributes kernel = cuda::load(launch.function);
    const int blocks =
        cuda::residentBlocks(launch.function, launch.block.threads(), launch.dynamicSharedBytes);
    return {.registers = kernel.numRegs,
            .localBytes = static_cast<int>(kernel.localSizeBytes),
            .sharedBytes = static_cast<int>(kernel.sharedSizeBytes) + launch.dynamicSharedBytes,
            .residentBlocks = blocks,
            .residentWarps = blocks * divideUp(launch.block.threads(), warpLanes),
            .mostWarps = deviceProperties().maxThreadsPerMultiProcessor / warpLanes,
            .limit = limitOf(kernel, launch)};
}

} // namespace warpfield::lab
