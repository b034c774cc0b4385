#include "kernels/simt/machine.h"

#include "kernels/simt/operations/collectives.h"
#include "kernels/simt/tracer.h"

#include <algorithm>
#include <utility>

namespace warpfield::simt {
namespace {

/// A few seconds of a slow core.
constexpr std::int64_t mostWorkOfABlock = 300'000'000;

/// Whether two paths wait at one barrier, which they have reached through the same calls.
bool waitTogether(const Path& path, const Path& other) {
    const Frame* a = path.frame;
    const Frame* b = other.frame;
    while (a->caller != nullptr && b->caller != nullptr && a->call == b->call) {
        a = a->caller;
        b = b->caller;
    }
    return path.block == other.block && a->caller == nullptr && b->caller == nullptr;
}

} // namespace

Machine::Machine(std::string_view ptx, KernelLaunch launch) : context_(ptx, std::move(launch)) {
    for (int warp = 0; warp * warpLanes < context_.memory.launch().block.count(); ++warp)
        warps_.emplace_back(context_, warp);
}

void Machine::begin(std::int64_t first, std::int64_t end) {
    if (launches_ > 0)
        context_.memory.swapArrays();
    std::ranges::fill(context_.tallies, BlockTally());
    std::ranges::fill(context_.lines, Counters());
    context_.ordering.beginLaunch(first);
    context_.halted = false;
    context_.prints = 0;
    context_.block = first;
    endBlock_ = end;
    running_ = true;
    beginBlock();
}

void Machine::beginBlock() {
    context_.blockPlace = context_.memory.launch().grid.placeOf(context_.block);
    context_.barrierLine = 0;
    context_.ordering.beginBlock();
    for (Warp& warp : warps_)
        warp.reset();
    blockLimit_ = context_.work + mostWorkOfABlock;
    turn_ = 0;
    anyPolling_ = false;
}

bool Machine::advance(std::int64_t work) {
    const std::int64_t until = context_.work + work;
    while (running_ && context_.work < until) {
        const Warp::State state = warps_[turn_].run(std::min(until, blockLimit_));
        if (!context_.halted && state == Warp::State::OutOfTime && context_.work >= blockLimit_)
            reportEndlessLoop();
        if (!context_.halted && state != Warp::State::OutOfTime) {
            anyPolling_ = anyPolling_ || state == Warp::State::Polling;
            turn_ = turn_ + 1 == warps_.size() ? 0 : turn_ + 1;
            if (turn_ == 0 && !std::exchange(anyPolling_, false))
                settle();
        }
        if (context_.halted || context_.block == endBlock_) {
            running_ = false;
            ++launches_;
        }
    }
    return !running_;
}

void Machine::settle() {
    bool released = false;
    live_.clear();
    for (Warp& warp : warps_) {
        released = warp.breakDeadlock() || released;
        live_.push_back(warp.live());
    }
    if (released)
        return;
    if (std::ranges::any_of(live_, std::identity()))
        return passBarrier();
    if (++context_.block < endBlock_)
        beginBlock();
}

void Machine::passBarrier() {
    const Path* first = nullptr;
    Site firstSite;
    int votes = 0;
    int threads = 0;
    for (const Warp& warp : warps_)
        for (const Path& path : warp.atBarrier()) {
            const Site site = warp.site(firstLane(path.lanes), path.block->last.line);
            if (first == nullptr) {
                first = &path;
                firstSite = site;
            } else if (!waitTogether(*first, path)) {
                context_.log.differentBarriers(firstSite, site);
            }
            votes += votesAtBarrier(path);
            threads += std::popcount(path.lanes);
            context_.work += cost::barrier;
        }
    context_.barrierLine = firstSite.line;
    ++context_.lines[firstSite.line].barriers;
    if (context_.tracer != nullptr)
        context_.tracer->endPhase(firstSite.line, context_.memory, context_.ordering);
    context_.ordering.passBarrier(live_, threads == context_.memory.launch().block.count());
    for (Warp& warp : warps_)
        warp.passBarrier(votes, threads);
}

/// Of nested loops, the endless one is that which has gone round most often for each time that it was
/// entered.
void Machine::reportEndlessLoop() {
    int line = 0;
    double mostRounds = -1;
    for (const Function& function : context_.program.functions)
        for (const BasicBlock& block : function.blocks) {
            const auto runs = static_cast<double>(context_.tallies[block.number].warps);
            const bool recurses = block.exit == BasicBlock::Exit::Call && runs > 0;
            if (!block.closesLoop && !recurses)
                continue;
            const double entries =
                recurses ? runs
                         : static_cast<double>(
                               context_.tallies[function.blocks[block.targets.front()].number].warps) -
                               runs;
            if (const double rounds = runs / std::max(entries, 1.0); rounds > mostRounds) {
                mostRounds = rounds;
                line = block.last.line;
            }
        }
    context_.log.endlessLoop(warps_[turn_].site(warps_[turn_].runningLane(), line));
    context_.halted = true;
}

Findings Machine::findings() const {
    Findings findings{
        .faults = context_.log.faults(), .printed = context_.printed, .unprinted = context_.unprinted};
    std::vector<Counters> lines = context_.lines;
    for (const Function& function : context_.program.functions)
        for (const BasicBlock& block : function.blocks) {
            const BlockTally& tally = context_.tallies[block.number];
            for (const BasicBlock::Share& share : block.shares)
                lines[share.line] += {.singleFlops = share.singleFlops * tally.lanes,
                                      .doubleFlops = share.doubleFlops * tally.lanes,
                                      .instructions = share.instructions * tally.warps,
                                      .threadInstructions = share.instructions * tally.lanes};
            if (block.last.guard != noSlot || block.exit == BasicBlock::Exit::Switch)
                lines[block.last.line] += {.branches = tally.warps, .divergentBranches = tally.divergent};
        }
    for (std::size_t line = 0; line < lines.size(); ++line) {
        findings.counters += lines[line];
        if (line > 0 && lines[line].instructions > 0)
            findings.lines[static_cast<int>(line)] = lines[line];
    }
    return findings;
}

} // namespace warpfield::simt
