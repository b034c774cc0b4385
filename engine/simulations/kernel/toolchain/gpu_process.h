// Runs a user's kernel on the GPU from a child process. A stray write spoils a CUDA context for good, and
// only the end of its process stops an endless loop, so neither may happen in ours.
#pragma once

#include "kernels/execution.h"
#include "kernels/progress.h"
#include "kernels/simt/launch.h"

#include <memory>
#include <span>
#include <string_view>

namespace warpfield {

/// One thread at a time may use it. If the kernel fails, or the work is cancelled, the child is gone: that
/// call and all later ones throw RunError.
class GpuProcess {
public:
    /// Takes a good part of a second. Throws InputError if there is no GPU, or the launch does not fit it.
    GpuProcess(std::string_view ptx, const simt::KernelLaunch& launch, const Progress& progress = {});
    ~GpuProcess();

    /// Puts another kernel or launch in its place, which is much quicker than a new process.
    void load(std::string_view ptx, const simt::KernelLaunch& launch, const Progress& progress = {});

    /// Makes `count` launches and returns their seconds. `mode` is Sync, Stream or Graph. A call that lasts
    /// more than a few seconds is taken for an endless loop.
    double run(int count, Launch mode, const Progress& progress = {});
    [[nodiscard]] std::int64_t launches() const;

    /// The array with this place among the arguments, as it stands. The bytes stay until the next call that
    /// changes them.
    std::span<const std::byte> read(int argument);
    /// All of them, as Simulator::arguments gives them.
    std::vector<simt::Argument> arguments();
    /// By printf, up to a limit.
    [[nodiscard]] std::string printed() const;

    /// The median seconds of the first launch, by the GPU's clock, after a warm-up. Each try starts from
    /// the arguments as they were given. The run so far is left as it was.
    double timeLaunch(const Progress& progress = {});
    /// The same for a plain copy on the GPU that reads `bytes` and writes as many.
    double timeCopy(std::int64_t bytes, const Progress& progress = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace warpfield
