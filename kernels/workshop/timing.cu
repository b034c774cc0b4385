#include "kernels/workshop/timing.cuh"

#include "kernels/portable.h"
#include "kernels/workshop/gpu_kernel.h"

#include <algorithm>

namespace warpfield::workshop {
namespace {

/// Keeps the GPU busy while the host queues the events and the kernel, or else they would time the host.
__global__ void holdStream(long long cycles) {
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
}

__global__ void copyWords(const uint4* from, uint4* to, std::size_t count) {
    const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count)
        to[i] = from[i];
}

cuda::Owner<cudaEvent_t, cudaEventDestroy> makeEvent() {
    cudaEvent_t event = nullptr;
    cuda::check(cudaEventCreate(&event), "making an event");
    return cuda::Owner<cudaEvent_t, cudaEventDestroy>(event);
}

} // namespace

double medianGpuSeconds(const cuda::Stream& stream, const std::function<void()>& prepare,
                        const std::function<void()>& enqueue) {
    constexpr long long holdCycles = 200'000;
    constexpr std::size_t mostTries = 21;
    constexpr double enoughSeconds = 0.25;
    const auto start = makeEvent();
    const auto end = makeEvent();
    const auto timeOnce = [&] {
        prepare();
        holdStream<<<1, 1, 0, stream.get()>>>(holdCycles);
        cuda::check(cudaEventRecord(start.get(), stream.get()), "timing");
        enqueue();
        cuda::check(cudaEventRecord(end.get(), stream.get()), "timing");
        stream.wait();
        float milliseconds = 0;
        cuda::check(cudaEventElapsedTime(&milliseconds, start.get(), end.get()), "timing");
        return milliseconds / 1e3;
    };

    if (const double warmUp = timeOnce(); warmUp > enoughSeconds)
        return warmUp;
    const Stopwatch watch;
    std::vector<double> tries{timeOnce()};
    while (tries.size() < mostTries && watch.seconds() < enoughSeconds)
        tries.push_back(timeOnce());
    std::ranges::sort(tries);
    return tries[tries.size() / 2];
}

double timeCopy(std::size_t bytes) {
    constexpr unsigned blockThreads = 256;
    const std::size_t count = std::max<std::size_t>(divideUp(bytes, sizeof(uint4)), 1);
    cuda::requireGpuMemory("The copy", 2.0 * static_cast<double>(bytes));
    const cuda::Stream stream;
    const cuda::DeviceBuffer<uint4> from(count, stream);
    const cuda::DeviceBuffer<uint4> to(count, stream);
    const auto blocks = static_cast<unsigned>(divideUp<std::size_t>(count, blockThreads));
    return medianGpuSeconds(
        stream, [] {},
        [&] { copyWords<<<blocks, blockThreads, 0, stream.get()>>>(from.data(), to.data(), count); });
}

} // namespace warpfield::workshop
