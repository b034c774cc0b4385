// Launches one kernel again and again, in the simulator or on the GPU.
#pragma once

#include "engine/simulations/kernel/cases.h"
#include "engine/simulations/kernel/elements.h"
#include "engine/simulations/kernel/gpu_pool.h"

namespace warpfield::workshop {

class Runner {
public:
    virtual ~Runner() = default;

    /// Works towards so many launches in all. The simulator stops after about `seconds`, even within a
    /// launch. Throws RunError if the kernel fails on the GPU.
    virtual void advanceTo(qint64 launches, Launch mode, double seconds) = 0;
    /// The most launches that one call should ask for.
    [[nodiscard]] virtual qint64 longestBatch() const = 0;

    [[nodiscard]] virtual qint64 launches() const = 0;
    [[nodiscard]] virtual double seconds() const = 0;
    /// Whether a fault cut a launch short.
    [[nodiscard]] virtual bool halted() const = 0;
    /// As it stands, until the next launch.
    [[nodiscard]] virtual Elements array(int place) const = 0;
    [[nodiscard]] virtual std::vector<simt::Argument> arguments() const = 0;
    /// The GPU gives only printed text.
    [[nodiscard]] virtual simt::Findings findings() const = 0;
};

std::unique_ptr<Runner> simulatorRunner(const Compilation& compilation, const Case& at);
/// `launchSeconds` is about what one launch takes.
std::unique_ptr<Runner> gpuRunner(const Compilation& compilation, const Case& at, const GpuPool& pool,
                                  double launchSeconds, const Progress& progress);

} // namespace warpfield::workshop
