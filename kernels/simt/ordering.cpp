#include "kernels/simt/ordering.h"

#include "kernels/error.h"

#include <algorithm>

namespace warpfield::simt {

void Ordering::tick() {
    now_ += Stamp{1} << (stampLineBits + stampThreadBits);
    if (now_ == 0)
        throw RunError("The simulator's clock has run out, after a million million barriers. Reset the run.");
}

void Ordering::beginLaunch(std::int64_t firstBlock) {
    tick();
    launchStart_ = now_;
    nextBlock_ = firstBlock;
    blockRuns_.clear();
}

void Ordering::beginBlock() {
    tick();
    if (blockRuns_.empty() || (blockRuns_.back().step != 0 && blockRuns_.back().step != now_ - blockStart_))
        blockRuns_.push_back({now_, 0, nextBlock_});
    else
        blockRuns_.back().step = now_ - blockStart_;
    ++nextBlock_;
    blockStart_ = lastBarrier_ = passedByAll_ = now_;
}

std::int64_t Ordering::blockOf(Stamp stamp) const {
    const auto after = std::ranges::upper_bound(blockRuns_, stamp, {}, &BlockRun::start);
    const BlockRun& run = *std::prev(after);
    const auto steps = static_cast<std::int64_t>(run.step == 0 ? 0 : (stamp - run.start) / run.step);
    return std::min(run.block + steps, (after == blockRuns_.end() ? nextBlock_ : after->block) - 1);
}

void Ordering::passBarrier(const std::vector<Mask>& live, bool everyThread) {
    tick();
    passedByAll_ = everyThread ? now_ : passedByAll_;
    lastBarrier_ = now_;
    for (std::size_t warp = 0; warp < live.size(); ++warp)
        for (const int lane : LanesOf(live[warp]))
            passed_[warp * warpLanes + lane] = now_;
}

void Ordering::syncWarp(int warp, Mask lanes) {
    tick();
    if (lanes == wholeWarp) {
        warpSynced_[warp] = now_;
        return;
    }
    // Each lane learns all that any of the others has seen.
    laneSynced_.resize(maxBlockThreads);
    Lanes<Stamp> seen{};
    for (const int lane : LanesOf(lanes)) {
        std::ranges::transform(seen, laneSynced_[warp * warpLanes + lane], seen.begin(), std::ranges::max);
        seen[lane] = now_;
    }
    for (const int lane : LanesOf(lanes))
        laneSynced_[warp * warpLanes + lane] = seen;
}

} // namespace warpfield::simt
