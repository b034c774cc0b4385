// All that the warps of a launch have in common.
#pragma once

#include "kernels/simt/fault_log.h"
#include "kernels/simt/frame.h"

namespace warpfield::simt {

class Tracer;

/// How often a basic block has run.
struct BlockTally {
    std::int64_t warps = 0;
    std::int64_t lanes = 0;
    std::int64_t divergent = 0; ///< The times that its lanes left it by different ways.
};

struct Context {
    Context(std::string_view ptx, KernelLaunch launch);

    Memory memory;
    Program program;
    FramePool frames;
    Ordering ordering;
    FaultLog log;

    std::vector<BlockTally> tallies;
    std::vector<Counters> lines; ///< What cannot be worked out from the tallies, such as sectors.
    std::string printed;
    std::int64_t unprinted = 0;
    std::int64_t prints = 0; ///< In this launch.
    Tracer* tracer = nullptr;

    std::int64_t block = 0;
    Dim3 blockPlace;
    int barrierLine = 0;   ///< Of the last that the block has passed.
    std::int64_t work = 0; ///< In the units of `cost`.
    bool halted = false;
    /// Unoptimised code copies a struct with the members that were never set, and that is no fault.
    bool copiesGaps = false;
};

} // namespace warpfield::simt
