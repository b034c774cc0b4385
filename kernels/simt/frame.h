// The registers and the local memory that some lanes of a warp have during one call of a function.
#pragma once

#include "kernels/simt/program.h"

#include <memory>

namespace warpfield::simt {

/// So many bytes for each lane, and whether each has been written.
struct LaneMemory {
    int bytesPerLane = 0;
    std::vector<std::byte> bytes;
    std::vector<std::uint8_t> written;

    explicit LaneMemory(int size) : bytesPerLane(size), bytes(warpLanes * size), written(bytes.size()) {}

    void copyFrom(const LaneMemory& source, ParameterBytes from, ParameterBytes to, Mask lanes);
};

/// Where a warp lies in the launch.
struct WarpPlace {
    int number = 0;
    Dim3 block{};
    std::array<Lanes<std::uint32_t>, 3> threads{}; ///< threadIdx along each axis.
};

struct Frame {
    explicit Frame(const Function& function);

    /// Makes it ready for a call. `index` is its place among the warp's frames.
    void begin(const WarpPlace& place, int index);

    const Function& function;
    std::vector<Register> registers;
    std::vector<Mask> unknown; ///< For each register, the lanes in which its value was never given.
    LaneMemory local;
    LaneMemory parameters;

    int number = 0;
    int depth = 0;
    Mask lanes = 0; ///< That have not yet left it.
    Frame* caller = nullptr;
    const BasicBlock* call = nullptr; ///< The caller's block that ends with the call.
};

/// Frames are used again, so that numbers are filled in only once, and registers stay in the cache.
class FramePool {
public:
    /// Null if the frames in use would take too much memory.
    std::unique_ptr<Frame> take(const Function& function);
    void giveBack(std::unique_ptr<Frame> frame);

private:
    std::vector<std::vector<std::unique_ptr<Frame>>> free_; ///< For each function.
    std::size_t bytes_ = 0;
};

} // namespace warpfield::simt
