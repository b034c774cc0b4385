// Runs PTX on the CPU, a warp at a time, and checks every access. No GPU is needed.
#pragma once

#include "kernels/progress.h"
#include "kernels/simt/findings.h"
#include "kernels/simt/trace.h"

#include <memory>
#include <string_view>

namespace warpfield::simt {

class Machine;

/// It works on the calling thread, and its results depend on nothing but the PTX and the launch.
class Simulator {
public:
    /// Throws InputError if the PTX has an instruction that the simulator lacks, or the launch does not fit
    /// the kernel or a GPU's limits.
    Simulator(std::string_view ptx, KernelLaunch launch);
    Simulator(Simulator&& other) noexcept;
    Simulator& operator=(Simulator&& other) noexcept;
    ~Simulator();

    /// Works on a launch for about `seconds` at most, and returns whether it has ended. The call after that
    /// begins the next launch.
    bool advance(double seconds);
    /// Brings one launch to its end.
    void run(const Progress& progress = {});

    [[nodiscard]] std::int64_t launches() const; ///< That have ended.
    [[nodiscard]] double progress() const;       ///< Of the launch under way, from 0 to 1.
    /// Whether a fault, such as an endless loop, cut the latest launch short.
    [[nodiscard]] bool halted() const;
    /// As they stand.
    [[nodiscard]] const std::vector<Argument>& arguments() const;
    [[nodiscard]] Findings findings() const;

private:
    std::unique_ptr<Machine> machine_;
};

/// Runs one block of the launch alone, for a fraction of a second at most.
BlockTrace traceBlock(std::string_view ptx, KernelLaunch launch, std::int64_t block);

/// The faults in as much of one launch as a small, fixed amount of work covers: its first blocks and its
/// last. It is meant for unoptimised PTX.
std::vector<Fault> spotCheck(std::string_view ptx, KernelLaunch launch);

/// For each line of the PTX, the line of the source that it came from, or 0 if it holds no instruction.
std::vector<int> sourceLinesOf(std::string_view ptx);

} // namespace warpfield::simt
