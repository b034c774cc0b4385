#include "kernels/simt/memory_request.h"

#include "kernels/simt/tracer.h"
#include "kernels/simt/traffic.h"
#include "kernels/simt/vectorised.h"

#include <utility>

namespace warpfield::simt {

MemoryRequest::MemoryRequest(Warp& warp, const Instruction& instruction, Mask active, Access access,
                             int valueBytes)
    : warp_(warp), instruction_(instruction), valueBytes_(valueBytes), rest_(active) {
    target_.access = access;
    target_.bytes = valueBytes * instruction.count;
    target_.firstThread = warp.number() * warpLanes;
    target_.line = instruction.line;
    warp.requireKnown(instruction.in[0], active, instruction.line, "uses as an index");
}

const Target* MemoryRequest::next() {
    static const auto locateQuickly = vectorised<locate>();
    for (target_.lanes = 0; rest_ != 0 && target_.lanes == 0;)
        locateQuickly(this);
    return target_.lanes != 0 ? &target_ : nullptr;
}

std::uint64_t MemoryRequest::addressOf(int lane) const {
    const std::uint64_t at =
        getLane<std::uint64_t>(&warp_.frame().registers[instruction_.in[0]], lane) + instruction_.offset;
    return (instruction_.mode & InShared) != 0 ? address::fromShared(at) : at;
}

/// Takes the first lane that is left, and all those that go to the same place.
void MemoryRequest::locate(MemoryRequest* request) {
    Target& target = request->target_;
    const Instruction& instruction = request->instruction_;
    const std::uint64_t first = request->addressOf(firstLane(request->rest_));
    Array* array = request->warp_.context().memory.arrayAt(first);
    Frame* frame = address::windowOf(first) == address::localWindow
                       ? request->warp_.frameNumbered(address::paneOf(first) / 2)
                       : nullptr;
    const bool inParameters = address::paneOf(first) % 2 == 1;
    target.ofLanes = frame == nullptr ? nullptr : inParameters ? &frame->parameters : &frame->local;
    target.base = array != nullptr   ? array->bytes.data()
                  : frame != nullptr ? target.ofLanes->bytes.data()
                                     : nullptr;
    target.isShared = array != nullptr && array->isShared();
    const std::uint64_t start = array != nullptr   ? array->address
                                : frame != nullptr ? address::ofFrame(frame->number, inParameters)
                                                   : first;
    const auto size = static_cast<std::uint32_t>(array != nullptr   ? array->bytes.size()
                                                 : frame != nullptr ? target.ofLanes->bytesPerLane
                                                                    : 0);

    // In halves, since SIMD does twice as many of those at once.
    const Register* addresses = &request->warp_.frame().registers[instruction.in[0]];
    const std::uint64_t shift = instruction.offset - start;
    const std::uint32_t upperCounts = (instruction.mode & InShared) != 0 ? 0 : ~0U;
    const std::uint32_t alignment = target.bytes - 1;
    const std::uint32_t ends = size > alignment ? size - alignment : 0;
    const auto phase = static_cast<std::uint32_t>(start);
    Lanes<std::uint32_t> offsets;
    Lanes<std::uint32_t> upper;
    for (int lane = 0; lane < warpLanes; ++lane) {
        const std::uint64_t offset = getLane<std::uint64_t>(addresses, lane) + shift;
        offsets[lane] = static_cast<std::uint32_t>(offset);
        upper[lane] = static_cast<std::uint32_t>(offset >> 32);
    }
    Mask sound = request->rest_ & lanesWhere([&](int lane) {
                     return (((upper[lane] & upperCounts) | ((offsets[lane] + phase) & alignment)) == 0) &
                            (offsets[lane] < ends);
                 });
    if (array != nullptr && array->readOnly && target.access != Access::Load)
        sound = 0;
    target.lanes = sound;
    request->rest_ &= ~sound;
    if (sound != 0) {
        const std::uint32_t spare = offsets[firstLane(sound)];
        for (int lane = 0; lane < warpLanes; ++lane)
            target.offsets[lane] =
                spare ^ ((offsets[lane] ^ spare) & (0U - ((sound & laneBit[lane]) != 0 ? 1 : 0)));
        for (int lane = 0; frame != nullptr && lane < warpLanes; ++lane)
            target.offsets[lane] += lane * size;
    }

    Mask faulty = 0;
    if (request->rest_ != 0) [[unlikely]]
        faulty = request->reportFaulty(first, array, start, size);
    if (array != nullptr && array->space != Array::Space::Constant)
        request->account(*array, faulty);
    else if (frame != nullptr && !inParameters)
        ++request->warp_.context().lines[instruction.line].localRequests;
}

[[gnu::noinline]] Mask MemoryRequest::reportFaulty(std::uint64_t first, const Array* array,
                                                   std::uint64_t start, std::int64_t size) {
    const bool inPanes =
        address::windowOf(first) == address::sharedWindow || address::windowOf(first) == address::localWindow;
    const int placeBits = inPanes ? address::paneBits : address::windowBits;
    FaultLog& log = warp_.context().log;
    Mask faulty = 0;
    for (const int lane : LanesOf(rest_)) {
        const std::uint64_t at = addressOf(lane);
        if (at >> placeBits != first >> placeBits)
            continue;
        faulty |= laneBit[lane];
        warp_.context().work += cost::fault;
        const Touch touch{warp_.site(lane, target_.line), target_.access};
        const auto offset = static_cast<std::int64_t>(at - start);
        const bool inside = offset >= 0 && offset + target_.bytes <= size;
        if (inside && at % target_.bytes != 0)
            log.misaligned(touch, array, offset, target_.bytes);
        else if (array != nullptr && inside)
            log.readOnly(touch, *array, offset);
        else if (array != nullptr)
            log.outOfBounds(touch, *array, offset, target_.bytes);
        else if (address::windowOf(at) == address::localWindow)
            log.outOfLocalBounds(touch);
        else
            log.wildPointer(touch, at);
    }
    rest_ &= ~faulty;
    faulty_ |= faulty;
    return faulty;
}

void MemoryRequest::account(Array& array, Mask faulty) {
    Counters& counters = warp_.context().lines[target_.line];
    const bool loads = target_.access == Access::Load;
    const int lanes = std::popcount(target_.lanes);
    int sectors = 0;
    int conflicts = 0;
    if (target_.access == Access::Atomic) {
        (array.isShared() ? counters.sharedAtomics : counters.globalAtomics) += lanes;
    } else if (lanes > 0) {
        std::int64_t& requests = array.isShared() ? (loads ? counters.sharedLoads : counters.sharedStores)
                                                  : (loads ? counters.loadRequests : counters.storeRequests);
        requests += std::exchange(counted_, &requests) == &requests ? 0 : 1;
        if (array.isShared()) {
            counters.bankConflicts += conflicts = bankConflictsOf(target_);
        } else {
            (loads ? counters.loadSectors : counters.storeSectors) += sectors = sectorsOf(target_);
            (loads ? counters.loadBytes : counters.storeBytes) += lanes * target_.bytes;
        }
    }
    if (lanes > 0 && !(array.readOnly && array.initialised))
        check(array);
    if (warp_.context().tracer != nullptr) [[unlikely]]
        trace(array, target_.lanes | faulty, sectors, conflicts);
}

[[gnu::noinline]] void MemoryRequest::check(Array& array) {
    Context& context = warp_.context();
    context.work += cost::check * std::max(target_.bytes / 4, 1);
    const auto touchOf = [this](int lane) { return Touch{warp_.site(lane, target_.line), target_.access}; };
    if (!array.initialised && !context.copiesGaps && target_.access != Access::Store &&
        (instruction_.mode & Overwrites) == 0)
        for (const int lane : LanesOf(array.shadow.unwritten(target_, valueBytes_, context.ordering))) {
            context.log.unwritten(touchOf(lane), array, target_.offsets[lane],
                                  context.ordering.passedByAll() < context.ordering.lastBarrier());
            context.work += cost::fault;
        }
    if (array.readOnly)
        return;
    for (const Shadow::Race& race : array.shadow.check(target_, context.ordering)) {
        const Site other{context.ordering.blockOf(race.earlier), threadOf(race.earlier),
                         lineOf(race.earlier)};
        const Mask alike = target_.lanes & lanesWhere([&](int lane) {
                               return target_.offsets[lane] == target_.offsets[race.lane];
                           });
        const bool otherHadReturned = race.earlier < context.ordering.lastBarrier();
        context.log.race(touchOf(race.lane), {other, race.access}, array, race.offset,
                         {context.barrierLine, otherHadReturned, std::popcount(alike) > 1});
        context.work += cost::fault;
    }
}

[[gnu::noinline]] void MemoryRequest::trace(const Array& array, Mask lanes, int sectors,
                                            int conflicts) const {
    Request request{.line = target_.line,
                    .warp = warp_.number(),
                    .access = target_.access,
                    .inSharedMemory = array.isShared(),
                    .array = array.name,
                    .elementBytes = bytesOf(array.shape.type),
                    .bytes = target_.bytes,
                    .lanes = lanes,
                    .firstBank = static_cast<int>(array.address / bankBytes % bankCount),
                    .sectors = sectors,
                    .conflicts = conflicts};
    for (const int lane : LanesOf(lanes))
        request.offsets[lane] = static_cast<std::int64_t>(addressOf(lane) - array.address);
    warp_.context().tracer->add(std::move(request));
}

} // namespace warpfield::simt
