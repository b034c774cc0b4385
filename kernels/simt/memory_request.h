// A warp's request to memory: where the address of each lane leads, whether it may go there, and what it
// costs.
#pragma once

#include "kernels/simt/warp.h"

namespace warpfield::simt {

/// In the `mode` of an instruction that accesses memory.
enum AccessFlag : std::uint32_t {
    Plain = 0,
    InShared = 1,   ///< Only the low 32 bits of its addresses count.
    Volatile = 2,   ///< It may be waiting for another thread's write.
    Overwrites = 4, ///< An atomic whose effect does not depend on what was there.
    InParameters = 8,
};

/// Lanes whose addresses lie soundly in one array, or in one frame's memory. Each one's bytes begin at its
/// offset from `base`.
struct Target : WarpAccess {
    std::byte* base = nullptr;
    LaneMemory* ofLanes = nullptr; ///< Null for an array.
    bool isShared = false;
};

/// Gives the targets of one request, which nearly always has just one. Faulty lanes are reported and left
/// out.
class MemoryRequest {
public:
    MemoryRequest(Warp& warp, const Instruction& instruction, Mask active, Access access, int valueBytes);

    /// Null after the last.
    const Target* next();
    [[nodiscard]] Mask faulty() const { return faulty_; }

private:
    static void locate(MemoryRequest* request);
    [[nodiscard]] std::uint64_t addressOf(int lane) const;
    /// Takes the lanes that are left in the place where `first` lies, and returns them.
    Mask reportFaulty(std::uint64_t first, const Array* array, std::uint64_t start, std::int64_t size);
    void account(Array& array, Mask faulty);
    void check(Array& array);
    void trace(const Array& array, Mask lanes, int sectors, int conflicts) const;

    Warp& warp_;
    const Instruction& instruction_;
    int valueBytes_;
    Mask rest_;
    Mask faulty_ = 0;
    const std::int64_t* counted_ = nullptr; ///< The counter of requests that has this one already.
    Target target_;
};

} // namespace warpfield::simt
