// A user's CUDA file, and all that the compiler makes of it.
#pragma once

#include "kernels/lab/occupancy.h"
#include "kernels/simt/launch.h"

#include <QString>

namespace warpfield {

/// PTX is for this compute capability wherever it can be, so that counters do not depend on the machine.
inline constexpr int usualCapability = 80;

inline constexpr int mostSourceBytes = 256 << 10;
inline constexpr int mostSourceLines = 16'000;

struct KernelSource {
    QString code;
    /// The kernel that is wanted, if any is named. A template needs it: "reduce<256>".
    QString entry{};
    int capability = usualCapability;
    /// If not, the PTX does just what the source says, and the compilation has nothing else.
    bool optimised = true;

    bool operator==(const KernelSource&) const = default;
};

struct Diagnostic {
    enum class Severity { Error, Warning };

    Severity severity = Severity::Error;
    int line = 0;   ///< From 1, or 0 if it concerns the whole file.
    int column = 0; ///< From 1, or 0 if it concerns the whole line.
    QString text{};
};

struct KernelParameter {
    QString type;   ///< As C++ is written: "const float*".
    QString name{}; ///< Empty if the source does not make it plain.
    bool isPointer = false;
    /// Of the value, or of what it points to. None for a struct, a vector type or void.
    std::optional<simt::Scalar> scalar{};
};

struct CompiledKernel {
    QString name;       ///< "transpose", "physics::step" or "reduce<256>".
    std::string symbol; ///< For KernelLaunch::entry.
    std::vector<KernelParameter> parameters{};
    lab::KernelResources resources{}; ///< On a card of the source's capability.
};

struct Compilation {
    std::string ptx;                     ///< Empty if there is an error.
    std::vector<Diagnostic> diagnostics; ///< The errors come first.
    std::vector<CompiledKernel> kernels;
    /// The one that `entry` names, or else the only one. If there is no such kernel, that is an error.
    int chosen = 0;
    std::map<std::string, simt::ArrayShape> shapes; ///< For KernelLaunch::shapes.

    [[nodiscard]] bool succeeded() const { return !ptx.empty(); }
    /// Only if it succeeded.
    [[nodiscard]] const CompiledKernel& kernel() const { return kernels.at(chosen); }
};

} // namespace warpfield
