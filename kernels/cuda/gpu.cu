#include "kernels/cuda/gpu.h"

#include "kernels/cuda/handles.h"

namespace warpfield::cuda {
namespace {

__global__ void nothing() {}

GpuInfo describe(const cudaDeviceProp& device) {
    return {.name = device.name,
            .major = device.major,
            .minor = device.minor,
            .multiprocessors = device.multiProcessorCount,
            .maxBlockThreads = device.maxThreadsPerBlock,
            .blockRegisters = device.regsPerBlock,
            .blockSharedBytes = static_cast<double>(device.sharedMemPerBlockOptin),
            .cacheBytes = static_cast<double>(device.l2CacheSize),
            .memoryBytes = static_cast<double>(device.totalGlobalMem)};
}

Availability ask() {
    Availability found;
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    for (int index = 0; status == cudaSuccess && index < count; ++index) {
        cudaDeviceProp device{};
        status = cudaGetDeviceProperties(&device, (preferredGpu + index) % count);
        found.gpus.push_back(describe(device));
    }
    if (status == cudaSuccess)
        status = cudaSetDevice(preferredGpu % count);
    // Loading a kernel is the only sure way to learn whether the build has code for this card.
    cudaFuncAttributes attributes{};
    if (status == cudaSuccess)
        status = cudaFuncGetAttributes(&attributes, nothing);
    if (status != cudaSuccess)
        found.obstacle = explainStartupError(status, cudaGetErrorString(status));
    return found;
}

} // namespace

const Availability& availability() {
    static const Availability answer = ask();
    return answer;
}

} // namespace warpfield::cuda
