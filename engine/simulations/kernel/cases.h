// A scene at each of its sizes: the grid and the filled arguments, ready for any kernel that fits them.
#pragma once

#include "engine/simulations/kernel/verdict.h"
#include "kernels/progress.h"

namespace warpfield::workshop {

/// Beyond these, the simulator's records would take gigabytes, or its run many minutes.
inline constexpr qint64 mostSimulatedBytes = 256 << 20;
inline constexpr qint64 mostSimulatedThreads = 1 << 27;

struct Case {
    Size size;
    simt::KernelLaunch launch{}; ///< Without an entry.
    /// One for each argument, though only those of arrays are ever shown.
    std::vector<ArrayLayout> layouts{};

    [[nodiscard]] Quantities variables() const;
    [[nodiscard]] qint64 bytes() const;
    [[nodiscard]] bool fitsSimulator() const;
    [[nodiscard]] simt::KernelLaunch launchOf(const Compilation& compilation) const;
};

/// The scene's own size comes first. Whatever is too large is refused before any array is filled.
std::vector<Case> casesOf(const Settings& settings, Processor processor, const Progress& progress);

simt::Dim3 blockOf(const Settings& settings);

/// The place of the first argument of this kind.
std::optional<int> firstOfKind(const simt::KernelLaunch& launch, simt::Argument::Kind kind);
std::optional<int> arrayNamed(const simt::KernelLaunch& launch, const QString& name);

} // namespace warpfield::workshop
