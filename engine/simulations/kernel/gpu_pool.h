// Keeps the GPU's child processes from one edit to the next, since starting one takes most of a second.
#pragma once

#include "engine/simulations/kernel/toolchain/gpu_process.h"

namespace warpfield::workshop {

/// Copies share their processes. One thread at a time may use them.
class GpuPool {
public:
    /// A process with this launch loaded. It comes back to the pool when its last user lets go.
    [[nodiscard]] std::shared_ptr<GpuProcess> borrow(std::string_view ptx, const simt::KernelLaunch& launch,
                                                     const Progress& progress) const;

private:
    using Processes = std::vector<std::shared_ptr<GpuProcess>>;
    std::shared_ptr<Processes> processes_ = std::make_shared<Processes>();
};

} // namespace warpfield::workshop
