// What the simulator finds out about a launch: faults, counters and printed text.
#pragma once

#include "kernels/simt/launch.h"

#include <array>

namespace warpfield::simt {

struct ThreadPlace {
    Dim3 block;
    Dim3 thread;
};

struct Fault {
    enum class Kind { Race, OutOfBounds, Misaligned, Uninitialised, Barrier, Endless, Assertion };

    Kind kind = Kind::Race;
    int line = 0;
    std::string text{}; ///< What happened and what to do about it, in full sentences.
    /// The thread on `line`, and then the other one, if it takes two.
    std::vector<ThreadPlace> threads{};
    int otherLine = 0;   ///< Where the other thread was.
    std::string array{}; ///< Empty if no array is concerned.
    bool inSharedMemory = false;
    std::int64_t element = 0; ///< Counted through all dimensions. It may lie outside the array.
    std::int64_t times = 1;   ///< How often this kind of fault happened on this line, in this array.
};

/// As scripts know it.
constexpr const char* kindName(Fault::Kind kind) {
    constexpr std::array names{"race",    "out-of-bounds", "misaligned", "uninitialised",
                               "barrier", "endless",       "assertion"};
    return names.at(static_cast<std::size_t>(kind));
}

struct Counters {
    std::int64_t loadRequests = 0;
    std::int64_t loadSectors = 0;
    std::int64_t loadBytes = 0;
    std::int64_t storeRequests = 0;
    std::int64_t storeSectors = 0;
    std::int64_t storeBytes = 0;
    std::int64_t sharedLoads = 0;
    std::int64_t sharedStores = 0;
    std::int64_t bankConflicts = 0;
    std::int64_t localRequests = 0;
    std::int64_t globalAtomics = 0;
    std::int64_t sharedAtomics = 0;
    std::int64_t branches = 0;
    std::int64_t divergentBranches = 0;
    std::int64_t barriers = 0;
    std::int64_t shuffles = 0;
    std::int64_t singleFlops = 0;
    std::int64_t doubleFlops = 0;
    std::int64_t instructions = 0;
    std::int64_t threadInstructions = 0;

    bool operator==(const Counters&) const = default;
};

struct CounterName {
    const char* name; ///< As scripts and limits know it.
    std::int64_t Counters::*member;
    const char* meaning;
};

inline constexpr auto counterNames = std::to_array<CounterName>({
    {"load_requests", &Counters::loadRequests, "Loads from global memory, one for each warp."},
    {"load_sectors", &Counters::loadSectors, "The 32-byte pieces of global memory that those loads touch."},
    {"load_bytes", &Counters::loadBytes, "The bytes that the threads ask for in those loads."},
    {"store_requests", &Counters::storeRequests, "Stores to global memory, one for each warp."},
    {"store_sectors", &Counters::storeSectors, "The 32-byte pieces that those stores touch."},
    {"store_bytes", &Counters::storeBytes, "The bytes that the threads write in those stores."},
    {"shared_loads", &Counters::sharedLoads, "Loads from shared memory, one for each warp."},
    {"shared_stores", &Counters::sharedStores, "Stores to shared memory, one for each warp."},
    {"bank_conflicts", &Counters::bankConflicts, "Passes through shared memory beyond the fewest possible."},
    {"local_requests", &Counters::localRequests, "Loads and stores of local arrays, one for each warp."},
    {"global_atomics", &Counters::globalAtomics, "Atomic operations on global memory, one for each thread."},
    {"shared_atomics", &Counters::sharedAtomics, "Atomic operations on shared memory, one for each thread."},
    {"branches", &Counters::branches, "Conditional jumps, one for each warp."},
    {"divergent_branches", &Counters::divergentBranches, "Those at which the lanes went different ways."},
    {"barriers", &Counters::barriers, "Barriers across a block, one for each block."},
    {"shuffles", &Counters::shuffles, "Shuffles, votes and other exchanges among lanes, one for each warp."},
    {"single_flops", &Counters::singleFlops, "Operations on floats. A fused multiply-add counts twice."},
    {"double_flops", &Counters::doubleFlops, "Operations on doubles, counted likewise."},
    {"instructions", &Counters::instructions, "PTX instructions, one for each warp."},
    {"thread_instructions", &Counters::threadInstructions, "PTX instructions, one for each active lane."},
});

inline Counters& operator+=(Counters& sum, const Counters& more) {
    for (const CounterName& counter : counterNames)
        sum.*counter.member += more.*counter.member;
    return sum;
}

struct Findings {
    std::vector<Fault> faults;     ///< Of all launches so far, the likeliest cause first.
    Counters counters;             ///< Of the latest launch.
    std::map<int, Counters> lines; ///< The same for each line of the source that has run.
    std::string printed;           ///< By printf, up to a limit.
    std::int64_t unprinted = 0;    ///< The calls of printf past that limit.
};

} // namespace warpfield::simt
