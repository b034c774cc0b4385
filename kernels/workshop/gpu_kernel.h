// A user's kernel on the GPU, with its arrays. It may spoil the CUDA context or never end, so only a child
// process uses this.
#pragma once

#include "kernels/execution.h"
#include "kernels/simt/launch.h"

#include <memory>
#include <span>

namespace warpfield::workshop {

/// A __device__ or __constant__ variable.
struct ModuleVariable {
    std::string symbol;
    std::string name; ///< In the source.
    bool isConstant = false;
};

/// A fault of the kernel's is a RunError, in words for a beginner.
class GpuKernel {
public:
    virtual ~GpuKernel() = default;

    /// Returns the seconds that the launches took, without the recording of a graph.
    virtual double run(int count, Launch mode) = 0;
    /// Of an argument that is an array.
    virtual void read(int argument, std::span<std::byte> into) = 0;
    /// The median seconds of the first launch. The arrays are left as they were.
    virtual double timeLaunch() = 0;
};

/// Throws InputError if the launch fits neither the kernel nor the GPU.
std::unique_ptr<GpuKernel> loadKernel(const std::string& ptx, const std::vector<ModuleVariable>& variables,
                                      const simt::KernelLaunch& launch);

/// The median seconds of a kernel that only copies so many bytes.
double timeCopy(std::size_t bytes);

/// While the result lives, copies from the GPU to this memory run at full speed, if the system allows.
std::shared_ptr<void> pin(std::span<std::byte> memory);

} // namespace warpfield::workshop
