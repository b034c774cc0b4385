#include "kernels/simt/warp.h"

#include "kernels/error.h"
#include "kernels/simt/operations/collectives.h"
#include "kernels/simt/printing.h"

#include <algorithm>
#include <utility>

namespace warpfield::simt {
namespace {

constexpr int deepestCall = 1000;
/// Enough for all lanes to get through a loop of atomicCAS together.
constexpr int pollsPerTurn = 64;

/// The lanes in which the result is unknown, given that some input is.
Mask unknownResult(const Frame& frame, const Instruction& instruction, Mask ofAnyInput) {
    const Mask a = frame.unknown[instruction.in[0]];
    const Mask b = frame.unknown[instruction.in[1]];
    const auto predicate = [&](int input) { return predicateOf(&frame.registers[instruction.in[input]]); };
    switch (instruction.unknown) {
    case Unknown::IfAnyInputIs: break;
    case Unknown::IfBothAre: return a & b;
    case Unknown::IfChosenIs:
        return (a & predicate(2)) | (b & ~predicate(2)) | frame.unknown[instruction.in[2]];
    case Unknown::UnlessFalse: return (a & b) | (a & predicate(1)) | (b & predicate(0));
    case Unknown::UnlessTrue: return (a & b) | (a & ~predicate(1)) | (b & ~predicate(0));
    }
    return ofAnyInput;
}

bool fit(const std::vector<ParameterBytes>& given, const std::vector<ParameterBytes>& wanted) {
    return std::ranges::equal(given, wanted, {}, &ParameterBytes::size, &ParameterBytes::size);
}

} // namespace

Warp::Warp(Context& context, int number) : context_(context), place_{.number = number} {
    const Dim3 block = context.memory.launch().block;
    for (int lane = 0; lane < warpLanes && number * warpLanes + lane < block.count(); ++lane) {
        const Dim3 thread = block.placeOf(number * warpLanes + lane);
        place_.threads[0][lane] = thread.x;
        place_.threads[1][lane] = thread.y;
        place_.threads[2][lane] = thread.z;
        threads_ |= laneBit[lane];
    }
}

void Warp::reset() {
    for (std::unique_ptr<Frame>& frame : frames_)
        if (frame)
            context_.frames.giveBack(std::move(frame));
    for (std::vector<Path>* paths : {&ready_, &polling_, &atBarrier_, &atCollective_})
        paths->clear();
    place_.block = context_.blockPlace;
    live_ = threads_;
    started_ = false;
    origin_ = {};
}

Warp::State Warp::run(std::int64_t until) {
    // Only now does it take a frame, so warps that meet no barrier all use the same one.
    if (!std::exchange(started_, true)) {
        Frame* frame = open(context_.program.functions.front(), live_);
        if (frame == nullptr)
            throw InputError(
                "The local arrays of one block's threads take more than the simulator's limit of "
                "256 MiB. Make them smaller, or the block.");
        resume(frame, 0, live_);
    }
    while (!ready_.empty()) {
        if (context_.work >= until || context_.halted)
            return State::OutOfTime;
        Path path{ready_.back().frame, ready_.back().block, ready_.back().lanes};
        ready_.pop_back();
        execute(path);
        // As long as all the running lanes are together, there is nothing to schedule.
        while (ready_.empty() && context_.work < until && jumpTogether(path))
            execute(path);
        leave(path);
    }
    if (polling_.empty())
        return State::Stalled;
    for (const Path& path : std::exchange(polling_, {}))
        resume(path.frame, path.block->targets.front(), path.lanes);
    return State::Polling;
}

void Warp::execute(const Path& path) {
    frame_ = path.frame;
    Register* registers = frame_->registers.data();
    Mask* unknown = frame_->unknown.data();
    for (const Instruction& instruction : path.block->instructions) {
        const Mask active = path.lanes & predicateOf(registers + instruction.guard);
        if (active == 0)
            continue;
        const auto& in = instruction.in;
        Mask spoilt = unknown[in[0]] | unknown[in[1]] | unknown[in[2]] | unknown[in[3]];
        if ((spoilt & active) != 0) [[unlikely]]
            spoilt = unknownResult(*frame_, instruction, spoilt);
        unknown[instruction.out] = (unknown[instruction.out] & ~active) | (spoilt & active);
        instruction.run(registers, instruction, active, *this);
    }
    BlockTally& tally = context_.tallies[path.block->number];
    ++tally.warps;
    tally.lanes += path.lanes == wholeWarp ? warpLanes : std::popcount(path.lanes);
    context_.work += path.block->cost;
}

bool Warp::jumpTogether(Path& path) const {
    const BasicBlock& block = *path.block;
    const Mask going = path.lanes & predicateOf(&frame_->registers[block.last.guard]);
    if (block.exit != BasicBlock::Exit::Jump || (going != 0 && going != path.lanes) || polled_ ||
        (frame_->unknown[block.last.guard] & path.lanes) != 0)
        return false;
    path.block = &frame_->function.blocks[going != 0 ? block.targets.front() : block.next];
    return true;
}

void Warp::leave(const Path& path) {
    const BasicBlock& block = *path.block;
    requireKnown(block.last.guard, path.lanes, block.last.line, "branches on");
    const Path going{path.frame, &block, path.lanes & predicateOf(&frame_->registers[block.last.guard])};
    if (going.lanes != path.lanes) {
        resume(frame_, block.next, path.lanes & ~going.lanes);
        if (going.lanes == 0)
            return;
        ++context_.tallies[block.number].divergent;
    }
    switch (block.exit) {
    case BasicBlock::Exit::Jump:
        return block.closesLoop && polled_ ? goRound(going)
                                           : resume(frame_, block.targets.front(), going.lanes);
    case BasicBlock::Exit::Switch: return jumpByIndex(going);
    case BasicBlock::Exit::Call: return call(going);
    case BasicBlock::Exit::Return: return returnFrom(going);
    case BasicBlock::Exit::Quit: return quit(frame_, going.lanes);
    case BasicBlock::Exit::Barrier: return atBarrier_.push_back(going);
    case BasicBlock::Exit::Collective: atCollective_.push_back(going); return exchangeWhereComplete(false);
    case BasicBlock::Exit::Print: print(*this, going); return resume(frame_, block.next, going.lanes);
    case BasicBlock::Exit::Trap:
        context_.log.failedAssertion(site(firstLane(going.lanes), block.last.line),
                                     failedClaim(*this, going));
        context_.halted = true;
    }
}

void Warp::resume(Frame* frame, int block, Mask lanes) {
    const BasicBlock* target = &frame->function.blocks[block];
    // Lanes in a call go before their callers, and so can return to them.
    const auto goesBefore = [&](const Path& other) {
        return other.frame == frame ? other.block < target
                                    : std::pair(other.frame->depth, other.frame->number) >
                                          std::pair(frame->depth, frame->number);
    };
    auto place = ready_.end();
    while (place != ready_.begin() && goesBefore(place[-1]))
        --place;
    if (place != ready_.begin() && place[-1].frame == frame && place[-1].block == target)
        place[-1].lanes |= lanes;
    else
        ready_.insert(place, {frame, target, lanes});
}

void Warp::goRound(const Path& path) {
    polled_ = false;
    polls_ = (polls_ + 1) % pollsPerTurn;
    if (polls_ == 0)
        polling_.push_back(path);
    else
        resume(path.frame, path.block->targets.front(), path.lanes);
}

void Warp::jumpByIndex(const Path& path) {
    const Instruction& jump = path.block->last;
    requireKnown(jump.in[0], path.lanes, jump.line, "branches on");
    const auto indexIn = [&](int lane) {
        return getLane<std::uint32_t>(&path.frame->registers[jump.in[0]], lane);
    };
    for (const int lane : LanesOf(path.lanes)) {
        if (indexIn(lane) >= path.block->targets.size()) {
            context_.log.wildJump(site(lane, jump.line));
            context_.halted = true;
            return;
        }
        resume(path.frame, path.block->targets[indexIn(lane)], laneBit[lane]);
    }
    const int first = path.block->targets[indexIn(firstLane(path.lanes))];
    for (const int lane : LanesOf(path.lanes))
        if (path.block->targets[indexIn(lane)] != first) {
            ++context_.tallies[path.block->number].divergent;
            break;
        }
}

void Warp::call(const Path& path) {
    const BasicBlock& block = *path.block;
    const Register* pointers = &path.frame->registers[block.last.in[0]];
    requireKnown(block.last.in[0], path.lanes, block.last.line, "calls");
    for (Mask rest = path.lanes; rest != 0 && !context_.halted;) {
        const Site caller = site(firstLane(rest), block.last.line);
        const auto pointer = getLane<std::uint64_t>(pointers, firstLane(rest));
        const Mask lanes =
            rest & lanesWhere([&](int lane) { return getLane<std::uint64_t>(pointers, lane) == pointer; });
        rest &= ~lanes;

        const std::uint64_t index = pointer - address::ofFunction(0);
        const Function* callee = index > 0 && index < context_.program.functions.size()
                                     ? &context_.program.functions[index]
                                     : nullptr;
        if (callee == nullptr || !fit(block.arguments, callee->parameters) ||
            (!block.results.empty() && !fit(block.results, callee->results))) {
            context_.log.wildJump(caller);
            context_.halted = true;
        } else if (Frame* frame = path.frame->depth < deepestCall ? open(*callee, lanes) : nullptr) {
            frame->caller = path.frame;
            frame->call = &block;
            frame->depth = path.frame->depth + 1;
            for (std::size_t argument = 0; argument < block.arguments.size(); ++argument)
                frame->parameters.copyFrom(path.frame->parameters, block.arguments[argument],
                                           callee->parameters[argument], lanes);
            resume(frame, 0, lanes);
        } else {
            context_.log.endlessRecursion(caller, callee->name, path.frame->depth);
            context_.halted = true;
        }
    }
}

void Warp::returnFrom(const Path& path) {
    Frame* frame = path.frame;
    if (frame->caller == nullptr)
        return quit(frame, path.lanes);
    for (std::size_t result = 0; result < frame->call->results.size(); ++result)
        frame->caller->parameters.copyFrom(frame->parameters, frame->function.results[result],
                                           frame->call->results[result], path.lanes);
    resume(frame->caller, frame->call->next, path.lanes);
    vacate(frame, path.lanes);
}

void Warp::quit(Frame* frame, Mask lanes) {
    live_ &= ~lanes;
    while (frame != nullptr)
        vacate(std::exchange(frame, frame->caller), lanes);
    if (!atCollective_.empty())
        exchangeWhereComplete(false);
}

Frame* Warp::open(const Function& function, Mask lanes) {
    std::unique_ptr<Frame> frame = context_.frames.take(function);
    if (!frame)
        return nullptr;
    auto place = std::ranges::find(frames_, nullptr, &std::unique_ptr<Frame>::get);
    if (place == frames_.end())
        place = frames_.emplace(place);
    frame->begin(place_, static_cast<int>(place - frames_.begin()));
    frame->lanes = lanes;
    context_.work +=
        function.slots / 32 + (function.localBytes + function.parameterBytes) / 4 + frame->number / 8;
    return (*place = std::move(frame)).get();
}

void Warp::vacate(Frame* frame, Mask lanes) {
    if ((frame->lanes &= ~lanes) == 0)
        context_.frames.giveBack(std::move(frames_[frame->number]));
}

void Warp::exchangeWhereComplete(bool force) {
    for (const Path& path : completeCollectives(*this, atCollective_, force))
        resume(path.frame, path.block->next, path.lanes);
}

bool Warp::breakDeadlock() {
    if (atCollective_.empty())
        return false;
    exchangeWhereComplete(true);
    return true;
}

void Warp::passBarrier(int count, int threads) {
    for (const Path& path : atBarrier_) {
        finishBarrier(path, count, threads);
        resume(path.frame, path.block->next, path.lanes);
    }
    atBarrier_.clear();
}

void Warp::reportUnknown(Mask lanes, int line, const char* use) {
    context_.log.unknownValue(site(firstLane(lanes), line), use, origin_);
    context_.work += cost::fault;
}

} // namespace warpfield::simt
