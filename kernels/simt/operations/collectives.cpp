#include "kernels/simt/operations/collectives.h"

#include "kernels/simt/operations/decoding.h"

#include <algorithm>

namespace warpfield::simt {
namespace {

using std::uint32_t;
using std::uint64_t;

/// The `mode` of such an instruction. Its inputs are a value, a lane, a shuffle's bounds and the mask.
enum Collective : uint32_t {
    ShuffleUp,
    ShuffleDown,
    ShuffleXor,
    ShuffleIndex,
    VoteAll,
    VoteAny,
    VoteUniform,
    Ballot,
    MatchAny,
    MatchAll,
    MatchAnyWide,
    MatchAllWide,
    ReduceAdd,
    ReduceAnd,
    ReduceOr,
    ReduceXor,
    ReduceMin,
    ReduceMax,
    ReduceSignedMin,
    ReduceSignedMax,
    SyncWarp,
};
constexpr int maskInput = 3;

enum BarrierResult : uint32_t { Nothing, Count, All, Any };

template <typename T>
Lanes<T> inputOf(const std::vector<Path>& paths, int input) {
    const Path& first = paths.front();
    auto values = valueAt<Lanes<T>>(&first.frame->registers[first.block->last.in[input]]);
    for (const Path& path : std::span(paths).subspan(1))
        for (const int lane : LanesOf(path.lanes))
            values[lane] = getLane<T>(&path.frame->registers[path.block->last.in[input]], lane);
    return values;
}

/// What the lanes of a group get from an exchange.
struct Outcome {
    Lanes<uint32_t> values{};
    Mask predicate = 0;
    Mask unknown = 0;
};

/// The lanes may have come to it on different lines, as they may on a GPU since Volta.
class Exchange {
public:
    Exchange(Warp& warp, const std::vector<Path>& paths) : warp_(warp), paths_(paths) {
        for (const Path& path : paths) {
            lanes_ |= path.lanes;
            unknown_ |= path.frame->unknown[path.block->last.in[0]] & path.lanes;
        }
    }

    void run() const {
        const auto kind = static_cast<Collective>(paths_.front().block->last.mode);
        if (kind == SyncWarp)
            return warp_.context().ordering.syncWarp(warp_.number(), lanes_);
        const Outcome outcome = kind <= ShuffleIndex   ? shuffle(kind)
                                : kind <= Ballot       ? vote(kind)
                                : kind <= MatchAllWide ? match(kind)
                                                       : reduce(kind);
        for (const auto& [frame, block, lanes] : paths_) {
            const Instruction& instruction = block->last;
            setLanes(&frame->registers[instruction.out], outcome.values, lanes);
            setPredicate(&frame->registers[instruction.values[0]], outcome.predicate, lanes);
            frame->unknown[instruction.out] =
                (frame->unknown[instruction.out] & ~lanes) | (outcome.unknown & lanes);
            Mask& ofPredicate = frame->unknown[instruction.values[0]];
            ofPredicate = (ofPredicate & ~lanes) | (kind <= ShuffleIndex ? 0 : outcome.unknown & lanes);
            ++warp_.context().lines[instruction.line].shuffles;
        }
    }

private:
    [[nodiscard]] Outcome shuffle(Collective kind) const {
        const auto values = inputOf<uint32_t>(paths_, 0);
        const auto wanted = inputOf<int>(paths_, 1);
        const auto bounds = inputOf<int>(paths_, 2);
        Outcome outcome;
        Lanes<int> sources;
        Lanes<int> inRange;
        for (int lane = 0; lane < warpLanes; ++lane) {
            const int by = wanted[lane] & 31;
            const int segment = bounds[lane] >> 8 & 31;
            const int limit = (lane & segment) | (bounds[lane] & 31 & ~segment);
            const int source = kind == ShuffleUp     ? lane - by
                               : kind == ShuffleDown ? lane + by
                               : kind == ShuffleXor  ? lane ^ by
                                                     : (lane & segment) | (by & ~segment);
            inRange[lane] = (kind == ShuffleUp ? source >= limit : source <= limit) ? 1 : 0;
            sources[lane] = inRange[lane] != 0 ? source : lane;
        }
        for (int lane = 0; lane < warpLanes; ++lane)
            outcome.values[lane] = values[sources[lane]];
        const auto readingFrom = [&](Mask lanes) {
            return lanesWhere([&](int lane) { return (lanes >> sources[lane] & 1) != 0; });
        };
        outcome.predicate = lanesWhere([&](int lane) { return inRange[lane] != 0; });
        outcome.unknown = readingFrom(unknown_ | ~lanes_);
        if ((readingFrom(~lanes_) & lanes_) != 0)
            warp_.noteUnknown({UnknownOrigin::Kind::Shuffle, paths_.front().block->last.line});
        return outcome;
    }

    [[nodiscard]] Outcome sameForAll(uint32_t value, bool holds) const {
        Outcome outcome{.predicate = holds ? wholeWarp : 0, .unknown = unknown_ != 0 ? wholeWarp : 0};
        outcome.values.fill(value);
        return outcome;
    }

    [[nodiscard]] Outcome vote(Collective kind) const {
        Mask ayes = 0;
        for (const Path& path : paths_)
            ayes |= predicateOf(&path.frame->registers[path.block->last.in[0]]) & path.lanes;
        return sameForAll(ayes,
                          kind == VoteAny ? ayes != 0 : ayes == lanes_ || (kind == VoteUniform && ayes == 0));
    }

    [[nodiscard]] Outcome match(Collective kind) const {
        Lanes<uint64_t> values{};
        if (kind >= MatchAnyWide)
            values = inputOf<uint64_t>(paths_, 0);
        else
            std::ranges::copy(inputOf<uint32_t>(paths_, 0), values.begin());
        const auto alike = [&](int lane) {
            return lanes_ & lanesWhere([&](int other) { return values[other] == values[lane]; });
        };
        const bool allAlike = alike(firstLane(lanes_)) == lanes_;
        Outcome outcome = sameForAll(allAlike ? lanes_ : 0, allAlike);
        if (kind == MatchAny || kind == MatchAnyWide)
            for (const int lane : LanesOf(lanes_))
                outcome.values[lane] = alike(lane);
        return outcome;
    }

    [[nodiscard]] Outcome reduce(Collective kind) const {
        const auto values = inputOf<uint32_t>(paths_, 0);
        uint32_t total = values[firstLane(lanes_)];
        for (const int lane : LanesOf(lanes_ & (lanes_ - 1))) {
            const uint32_t value = values[lane];
            const bool less = static_cast<int>(value) < static_cast<int>(total);
            total = std::array{total + value,        total & value,          total | value,
                               total ^ value,        std::min(total, value), std::max(total, value),
                               less ? value : total, less ? total : value}[kind - ReduceAdd];
        }
        return sameForAll(total, false);
    }

    Warp& warp_;
    const std::vector<Path>& paths_;
    Mask lanes_ = 0;
    Mask unknown_ = 0;
};

void exchange(Warp* warp, const std::vector<Path>* group) {
    Exchange(*warp, *group).run();
}

/// The lanes of a path that wait for an exchange of this kind, among these members.
Mask lanesJoining(const Path& path, uint32_t kind, Mask members) {
    const Instruction& instruction = path.block->last;
    const Register* masks = &path.frame->registers[instruction.in[maskInput]];
    return instruction.mode != kind
               ? 0
               : path.lanes & lanesWhere([&](int lane) { return getLane<Mask>(masks, lane) == members; });
}

void reportAbsentLane(Warp& warp, const Site& site, Mask members, int absent,
                      const std::vector<Path>& waiting) {
    int line = 0;
    for (const std::vector<Path>* paths : {&waiting, &warp.atBarrier()})
        for (const Path& path : *paths)
            line = (path.lanes & laneBit[absent]) != 0 ? path.block->last.line : line;

    warp.context().log.absentLane(site, warp.site(absent, line), members);
}

/// The exchange has a result, a predicate or both, as in "shfl d|p".
void endWithCollective(Decoding& statement, uint32_t kind, Slot out, Slot predicate,
                       std::array<Slot, 3> inputs) {
    const Slot members = statement.in(statement.operands() - 1, Scalar::U32);
    if (!statement.take("sync"))
        statement.refuse();
    BasicBlock& block = statement.endBlock(BasicBlock::Exit::Collective);
    block.cost += 2 * cost::laneByLane;
    block.last.mode = kind;
    block.last.out = out;
    block.last.values[0] = predicate;
    block.last.in = {inputs[0], inputs[1], inputs[2], members};
}

void endWithResults(Decoding& statement, uint32_t kind, std::array<Slot, 3> inputs) {
    const auto outs = statement.parts(0);
    if (outs.empty())
        statement.refuse();
    endWithCollective(statement, kind, statement.out(outs[0], Scalar::U32),
                      outs.size() > 1 ? statement.predicateOut(outs[1]) : sinkSlot, inputs);
}

uint32_t takeKind(Decoding& statement, std::initializer_list<std::string_view> names) {
    const int kind = statement.takeOneOf(names);
    if (kind < 0)
        statement.refuse();
    return kind;
}

void decodeShuffle(Decoding& statement) {
    statement.take("b32");
    endWithResults(
        statement, ShuffleUp + takeKind(statement, {"up", "down", "bfly", "idx"}),
        {statement.in(1, Scalar::U32), statement.in(2, Scalar::U32), statement.in(3, Scalar::U32)});
}

void decodeVote(Decoding& statement) {
    const uint32_t kind = VoteAll + takeKind(statement, {"all", "any", "uni", "ballot"});
    statement.take(kind == Ballot ? "b32" : "pred");
    const Slot out = statement.out(0, Scalar::U32);
    endWithCollective(statement, kind, kind == Ballot ? out : sinkSlot, kind == Ballot ? sinkSlot : out,
                      {statement.predicateIn(statement.operand(1))});
}

void decodeMatch(Decoding& statement) {
    const Scalar type = statement.takeType();
    endWithResults(statement, (isWide(type) ? MatchAnyWide : MatchAny) + takeKind(statement, {"any", "all"}),
                   {statement.in(1, type)});
}

void decodeReduction(Decoding& statement) {
    const bool withSign = statement.takeOneOf({"s32", "u32", "b32"}) == 0;
    const uint32_t kind = ReduceAdd + takeKind(statement, {"add", "and", "or", "xor", "min", "max"});
    endWithResults(statement, kind >= ReduceMin && withSign ? kind + 2 : kind,
                   {statement.in(1, Scalar::U32)});
}

void decodeBarrier(Decoding& statement) {
    if (statement.take("warp"))
        return endWithCollective(statement, SyncWarp, sinkSlot, sinkSlot, {});
    statement.take("cta");
    statement.take("aligned");
    const bool reduces = takeKind(statement, {"sync", "red"}) == 1;
    if (statement.operands() != (reduces ? 3 : 1))
        statement.refuse("a barrier for only some of a block's threads");
    const Slot vote = reduces ? statement.predicateIn(statement.operand(2)) : noSlot;
    Instruction& barrier = statement.endBlock(BasicBlock::Exit::Barrier).last;
    barrier.in[0] = vote;
    if (reduces) {
        barrier.mode = Count + takeKind(statement, {"popc", "and", "or"});
        statement.take(barrier.mode == Count ? "u32" : "pred");
        barrier.out = statement.out(0, Scalar::U32);
    }
}

void activeMask(Register* registers, const Instruction& instruction, Mask active, Warp& /*warp*/) {
    for (const int lane : LanesOf(active))
        setLane(registers + instruction.out, lane, active);
}

/// Every thread sees each write at once here, so a fence has nothing to wait for.
void decodeFence(Decoding& statement) {
    while (statement.takeOneOf({"sc", "acq_rel", "cta", "gl", "gpu", "sys"}) >= 0) {
    }
}

const Decoders synchronisationDecoders{
    {"shfl", decodeShuffle},
    {"vote", decodeVote},
    {"match", decodeMatch},
    {"redux", decodeReduction},
    {"bar", decodeBarrier},
    {"barrier", decodeBarrier},
    {"membar", decodeFence},
    {"fence", decodeFence},
    {"nanosleep", [](Decoding& statement) { statement.takeType(); }},
    {"activemask",
     [](Decoding& statement) {
         statement.take("b32");
         statement.emit({activeMask, cost::laneByLane}, statement.out(0, Scalar::U32), {});
     }},
};

} // namespace

bool decodeSynchronisation(Decoding& statement) {
    return decodeBy(synchronisationDecoders, statement);
}

std::vector<Path> completeCollectives(Warp& warp, std::vector<Path>& waiting, bool force) {
    std::vector<Path> released;
    std::vector<Path> group;
    Mask tried = 0;
    for (const Path& leader : waiting)
        while (const Mask untried = leader.lanes & ~tried) {
            const Instruction& instruction = leader.block->last;
            const Mask members =
                getLane<Mask>(&leader.frame->registers[instruction.in[maskInput]], firstLane(untried));
            Mask present = 0;
            group.clear();
            for (const Path& path : waiting)
                if (const Mask lanes = lanesJoining(path, instruction.mode, members) & ~tried) {
                    present |= lanes;
                    group.push_back({path.frame, path.block, lanes});
                }
            tried |= present;

            if (const Mask absent = members & warp.live() & ~present) {
                if (!force)
                    continue;
                reportAbsentLane(warp, warp.site(firstLane(untried), instruction.line), members,
                                 firstLane(absent), waiting);
            }
            if (const Mask uninvited = present & ~members)
                warp.context().log.notInOwnMask(warp.site(firstLane(uninvited), instruction.line), members);
            static const auto exchangeQuickly = vectorised<exchange>();
            exchangeQuickly(&warp, &group);
            released.insert(released.end(), group.begin(), group.end());
        }
    for (Path& path : waiting)
        for (const Path& gone : released)
            path.lanes &= ~gone.lanes;
    std::erase_if(waiting, [](const Path& path) { return path.lanes == 0; });
    return released;
}

int votesAtBarrier(const Path& path) {
    return std::popcount(predicateOf(&path.frame->registers[path.block->last.in[0]]) & path.lanes);
}

void finishBarrier(const Path& path, int count, int threads) {
    const Instruction& barrier = path.block->last;
    Register* out = &path.frame->registers[barrier.out];
    path.frame->unknown[barrier.out] &= ~path.lanes;
    if (barrier.mode == Count)
        for (const int lane : LanesOf(path.lanes))
            setLane(out, lane, count);
    else if (barrier.mode != Nothing)
        setPredicate(out, (barrier.mode == All ? count == threads : count > 0) ? wholeWarp : 0, path.lanes);
}

} // namespace warpfield::simt
