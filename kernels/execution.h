// How work reaches a processor.
#pragma once

#include <chrono>

namespace warpfield {

enum class Processor { Cpu, Cuda };

enum class Precision { Single, Double };

template <typename Real>
constexpr Precision precisionOf = sizeof(Real) == sizeof(float) ? Precision::Single : Precision::Double;

enum class Launch {
    Sync,        ///< Wait for every step and read its result back.
    Stream,      ///< Queue the steps back to back and wait once.
    Graph,       ///< Record the steps once and replay the recording.
    GraphLoop,   ///< The graph repeats itself, until a kernel in it decides to stop.
    Cooperative, ///< One kernel does many steps, with a barrier across the whole grid between them.
};

constexpr bool needsGpu(Launch launch) {
    return launch == Launch::GraphLoop || launch == Launch::Cooperative;
}

/// Faults that can be switched on, to see what they do.
enum class Mistake { None, BlockBarrier, NoGuard, NoAtomics, SingleTallies, OneSeed, LaunchPerNode };

constexpr int warpLanes = 32;
constexpr unsigned wholeWarp = 0xffffffff; ///< The mask of all lanes.
constexpr int maxBlockThreads = 1024;
constexpr int mostGridWidth = 0x7fff'ffff; ///< Blocks along x.
constexpr int mostGridSide = 65'535;       ///< Blocks along y, and along z.

struct Block {
    int x = 256;
    int y = 1;

    [[nodiscard]] int threads() const { return x * y; }
    bool operator==(const Block&) const = default;
};

/// None of these choices changes an answer.
struct Execution {
    Launch launch = Launch::Graph;
    Block block;
    int threads = 0; ///< CPU threads; 0 takes every core.

    bool operator==(const Execution&) const = default;
};

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

} // namespace warpfield
