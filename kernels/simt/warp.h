// One warp. Where its lanes part, each group follows a path of its own. The path that is furthest behind
// always goes first, and paths that come to the same block become one again.
#pragma once

#include "kernels/simt/context.h"

namespace warpfield::simt {

/// Lanes that are together at the start of a basic block, or that wait at its end.
struct Path {
    Frame* frame = nullptr;
    const BasicBlock* block = nullptr;
    Mask lanes = 0;
};

class Warp {
public:
    enum class State {
        OutOfTime,
        Polling, ///< Some lanes are waiting for memory to change, and others should have a turn.
        Stalled, ///< Every lane has ended, or waits for other threads.
    };

    Warp(Context& context, int number);

    /// Brings it to the start of the kernel, in the context's block.
    void reset();
    /// Runs until it can do no more, or the context's work has reached `until`.
    State run(std::int64_t until);

    /// The lanes that have not ended.
    [[nodiscard]] Mask live() const { return live_; }
    /// One that is next to run, after the warp has run out of time.
    [[nodiscard]] int runningLane() const { return firstLane(ready_.back().lanes); }
    [[nodiscard]] const std::vector<Path>& atBarrier() const { return atBarrier_; }
    /// Lets the lanes at barriers go on. `count` of the block's `threads` had a true predicate.
    void passBarrier(int count, int threads);
    /// If lanes wait for others that will never join them, reports that, lets them go on and returns true.
    bool breakDeadlock();

    // For the handlers of instructions.
    [[nodiscard]] Context& context() const { return context_; }
    [[nodiscard]] int number() const { return place_.number; }
    [[nodiscard]] Frame& frame() const { return *frame_; }
    /// Null if it has none of that number.
    [[nodiscard]] Frame* frameNumbered(std::uint64_t index) const {
        return index < frames_.size() ? frames_[index].get() : nullptr;
    }
    [[nodiscard]] Site site(int lane, int line) const {
        return {context_.block, number() * warpLanes + lane, line};
    }
    /// Reports a fault if one of `lanes` is about to `use` a value that was never given.
    void requireKnown(Slot slot, Mask lanes, int line, const char* use) {
        if (const Mask unknown = frame_->unknown[slot] & lanes) [[unlikely]]
            reportUnknown(unknown, line, use);
    }
    void noteUnknown(UnknownOrigin origin) { origin_ = origin; }
    [[nodiscard]] bool mayBeCopyingGaps() const {
        return context_.copiesGaps && origin_.kind == UnknownOrigin::Kind::LocalArray;
    }
    /// The warp has looked at memory that another thread may change.
    void notePoll() { polled_ = true; }

private:
    void execute(const Path& path);
    /// Moves the path on to its next block, if that takes no more than a jump of all its lanes.
    bool jumpTogether(Path& path) const;
    void leave(const Path& path);
    void resume(Frame* frame, int block, Mask lanes);
    void goRound(const Path& path);
    void jumpByIndex(const Path& path);
    void call(const Path& path);
    void returnFrom(const Path& path);
    void quit(Frame* frame, Mask lanes);
    void exchangeWhereComplete(bool force);
    Frame* open(const Function& function, Mask lanes);
    void vacate(Frame* frame, Mask lanes);
    void reportUnknown(Mask lanes, int line, const char* use);

    Context& context_;
    WarpPlace place_;
    Mask threads_ = 0; ///< The lanes that the block has threads for.
    Mask live_ = 0;
    bool started_ = false;
    std::vector<std::unique_ptr<Frame>> frames_;
    Frame* frame_ = nullptr;

    std::vector<Path> ready_; ///< The next to run is the last.
    std::vector<Path> polling_;
    std::vector<Path> atBarrier_;
    std::vector<Path> atCollective_;

    UnknownOrigin origin_;
    bool polled_ = false;
    int polls_ = 0;
};

} // namespace warpfield::simt
