// Runs the blocks of a launch one after another, and the warps of a block in turn, from barrier to barrier.
#pragma once

#include "kernels/simt/warp.h"

namespace warpfield::simt {

class Machine {
public:
    Machine(std::string_view ptx, KernelLaunch launch);

    /// Begins a launch of the blocks from `first` up to `end`.
    void begin(std::int64_t first, std::int64_t end);
    /// Does about so much work, and returns whether the launch has ended.
    bool advance(std::int64_t work);

    [[nodiscard]] bool running() const { return running_; }
    [[nodiscard]] std::int64_t launches() const { return launches_; }
    [[nodiscard]] Context& context() { return context_; }
    [[nodiscard]] Findings findings() const;

private:
    void beginBlock();
    /// Every warp has had its turn, and none can go on by itself.
    void settle();
    void passBarrier();
    void reportEndlessLoop();

    Context context_;
    std::deque<Warp> warps_;
    std::vector<Mask> live_;
    std::int64_t launches_ = 0;
    bool running_ = false;
    std::int64_t endBlock_ = 0;
    std::int64_t blockLimit_ = 0; ///< The work at which the present block counts as endless.
    std::size_t turn_ = 0;
    bool anyPolling_ = false;
};

} // namespace warpfield::simt
