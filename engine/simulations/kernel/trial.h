// Tries one kernel on one case, in the simulator or on the GPU.
#pragma once

#include "engine/simulations/kernel/cases.h"
#include "engine/simulations/kernel/toolchain/gpu_process.h"

namespace warpfield::workshop {

struct Trial {
    std::vector<simt::Argument> arguments{}; ///< As the launches left them.
    simt::Findings findings{};               ///< The GPU gives only printed text.
    double seconds = 0;                      ///< Of one launch.
    bool complete = true;                    ///< If not, it was given up as too long.
    bool halted = false;                     ///< A fault cut it short.

    [[nodiscard]] std::optional<simt::Counters> counters() const {
        return complete ? std::optional(findings.counters) : std::nullopt;
    }
};

enum class Patience { Unlimited, AFewSeconds };

/// Throws InputError if the simulator cannot take the kernel.
Trial simulate(const Compilation& compilation, const Case& at, int launches, Patience patience,
               const Progress& progress);

/// The optimiser may take a fault out, and leave nonsense in its place: it drops a write through a null
/// pointer, and makes NaN of a sum that starts nowhere. So a part of the launch is also tried without it.
std::vector<simt::Fault> hiddenFaults(KernelSource source, const Compilation& compilation, const Case& at,
                                      const Progress& progress);

/// Throws RunError if the kernel fails.
Trial runOnGpu(GpuProcess& process, int launches, const Progress& progress);

/// Whether the faults would crash or hang a GPU, where a race only gives it wrong values.
bool isHarmful(const simt::Findings& findings);

} // namespace warpfield::workshop
