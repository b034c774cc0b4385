// A close look at one block: each access of its warps, and its shared memory from barrier to barrier.
#pragma once

#include "kernels/execution.h"
#include "kernels/simt/launch.h"

#include <array>

namespace warpfield::simt {

inline constexpr int sectorBytes = 32;
inline constexpr int bankCount = 32;
inline constexpr int bankBytes = 4;

enum class Access : std::uint8_t { Load, Store, Atomic };

/// One warp's access to one array in global or shared memory.
struct Request {
    int line = 0;
    int warp = 0;
    int phase = 0; ///< The barriers that the block had passed.
    Access access = Access::Load;
    bool inSharedMemory = false;
    std::string array{};
    int elementBytes = 4;    ///< Of that array.
    int bytes = 4;           ///< That each lane moves.
    std::uint32_t lanes = 0; ///< A bit for each active lane.
    /// In bytes from the array's start. Those of a faulty lane may lie outside it.
    std::array<std::int64_t, warpLanes> offsets{};
    int firstBank = 0; ///< Of a shared array's first word. A global array starts with a sector.
    int sectors = 0;   ///< In global memory.
    int conflicts = 0; ///< In shared memory.
};

struct SharedArray {
    std::string name;
    ArrayShape shape;           ///< It always has sides. Where the source's are not known, it has one.
    std::vector<double> values; ///< NaN where nothing has been written.
    std::vector<int> writers;   ///< The thread that wrote each element in this phase, or -1.
};

/// What a block does up to a barrier, or up to its end.
struct Phase {
    int line = 0; ///< Of that barrier. 0 at the end.
    std::vector<SharedArray> shared{};
};

struct BlockTrace {
    std::int64_t block = 0;
    std::vector<Request> requests{}; ///< In the order in which they were made.
    std::vector<Phase> phases{};
    bool cutShort = false; ///< There were more requests or phases than are kept.
};

} // namespace warpfield::simt
