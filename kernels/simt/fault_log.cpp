#include "kernels/simt/fault_log.h"

#include <algorithm>
#include <sstream>

namespace warpfield::simt {
namespace {

using Kind = Fault::Kind;
using std::to_string;

constexpr std::ptrdiff_t mostFaultsOfAKind = 12;

std::string placeText(Dim3 place, Dim3 sides) {
    if (sides.y == 1 && sides.z == 1)
        return to_string(place.x);
    return '(' + to_string(place.x) + ", " + to_string(place.y) +
           (sides.z > 1 ? ", " + to_string(place.z) : "") + ')';
}

/// "tile[2][5]". A variable that is no array has only its name.
std::string elementText(const Array& array, std::int64_t element) {
    const std::vector<int>& sides = array.shape.sides;
    if (element == 0 && sides == std::vector{1} && array.isShared() && !array.isDynamic)
        return array.name;
    std::string indices;
    for (std::size_t side = sides.size() - 1; side > 0; --side) {
        const std::int64_t index = element < 0 && element > -sides[side] ? element : element % sides[side];
        indices.insert(0, '[' + to_string(index) + ']');
        element = (element - index) / sides[side];
    }
    return array.name + '[' + to_string(element) + ']' + indices;
}

std::string verb(Access access) {
    return access == Access::Load ? "reads" : access == Access::Store ? "writes" : "atomically updates";
}

std::string hexText(std::uint64_t bits) {
    std::ostringstream text;
    text << "0x" << std::hex << bits;
    return text.str();
}

std::string cureForRace(const Touch& touch, const Touch& other, const Array& array, const RaceClues& clues) {
    const bool bothWrite = touch.access != Access::Load && other.access != Access::Load;
    const bool oneLine = touch.site.line == other.site.line;
    const auto [first, last] = std::minmax(touch.site.line, other.site.line);
    const std::string byIndexOrAtomic = "If each element should belong to one thread, check the index. If "
                                        "many threads update it, use an atomic such as atomicAdd.";
    if (oneLine && bothWrite)
        return "Either may come last. " + byIndexOrAtomic;
    if (oneLine && clues.lanesShareElement && touch.access == Access::Store)
        return "Many threads update this one element at once, so updates get lost. Use an atomic such as "
               "atomicAdd.";
    if (touch.access == Access::Atomic || other.access == Access::Atomic)
        return std::string("An atomic is safe only beside other atomics. Make both atomic, or ") +
               (touch.site.block == other.site.block
                    ? "put __syncthreads() between them."
                    : "leave the other access to a later launch, as no barrier joins two blocks.");
    const std::string inGlobalMemory =
        byIndexOrAtomic +
        (bothWrite
             ? ""
             : " If a thread needs its neighbours' old values, read from one array and write to another.");
    if (touch.site.block != other.site.block)
        return "Blocks run in any order, and no barrier joins them. " + inGlobalMemory;
    if (clues.otherHadReturned)
        return "The second thread returned before the barrier between them, so that barrier does not order "
               "the two. Let every thread reach __syncthreads().";
    if (first < clues.barrierLine && clues.barrierLine < last)
        return "The barrier on line " + to_string(clues.barrierLine) +
               " does not part them, because one thread may already be in the next round of the loop. Put "
               "another __syncthreads() after line " +
               to_string(last) + '.';

    const bool oneWarp = touch.site.thread / warpLanes == other.site.thread / warpLanes;
    const std::string cause = std::string("No barrier lies between the two, so either may come first") +
                              (oneWarp ? ": even the lanes of one warp need not run in step. " : ". ");
    if (!array.isShared())
        return cause + inGlobalMemory + (oneLine ? "" : " Within one block, __syncthreads() can part them.");
    if (!oneLine)
        return cause + "Put __syncthreads() between them.";
    if (touch.access == Access::Load)
        return cause +
               "Put __syncthreads() between the write and the read; in a loop, at the end of each round.";
    return cause + "Read into a variable, call __syncthreads(), and only then write. If many threads update "
                   "this element, use an atomic.";
}

} // namespace

std::string FaultLog::threadName(const Site& site) const {
    return "thread " + placeText(block_.placeOf(site.thread), block_) + " of block " +
           placeText(grid_.placeOf(site.block), grid_);
}

std::string FaultLog::subject(const Site& site) const {
    return 'T' + threadName(site).substr(1);
}

Fault* FaultLog::add(Kind kind, const Site& site, const Array* array, std::int64_t offset,
                     const Site* other) {
    const std::string_view name = array != nullptr ? array->name : std::string_view();
    const int otherLine = other != nullptr ? other->line : 0;
    for (Fault& known : faults_)
        if (known.kind == kind &&
            std::minmax(known.line, known.otherLine) == std::minmax(site.line, otherLine) &&
            known.array == name) {
            ++known.times;
            return nullptr;
        }
    if (std::ranges::count(faults_, kind, &Fault::kind) == mostFaultsOfAKind)
        return nullptr;

    Fault fault{.kind = kind, .line = site.line, .otherLine = otherLine, .array = std::string(name)};
    for (const Site* thread : {&site, other})
        if (thread != nullptr)
            fault.threads.push_back({grid_.placeOf(thread->block), block_.placeOf(thread->thread)});
    if (array != nullptr) {
        fault.inSharedMemory = array->isShared();
        fault.element = array->elementAt(offset);
    }
    return &faults_.emplace_back(std::move(fault));
}

void FaultLog::race(const Touch& touch, const Touch& other, const Array& array, std::int64_t offset,
                    const RaceClues& clues) {
    if (Fault* fault = add(Kind::Race, touch.site, &array, offset, &other.site))
        fault->text =
            subject(touch.site) + ' ' + verb(touch.access) + ' ' + elementText(array, fault->element) +
            " on line " + to_string(touch.site.line) + ", and " + threadName(other.site) + ' ' +
            verb(other.access) + " it on " +
            (other.site.line == touch.site.line ? "the same line" : "line " + to_string(other.site.line)) +
            ". " + cureForRace(touch, other, array, clues);
}

void FaultLog::outOfBounds(const Touch& touch, const Array& array, std::int64_t offset, int bytes) {
    // A value of several elements may begin inside the array.
    const std::int64_t size = std::ssize(array.bytes);
    Fault* fault = add(Kind::OutOfBounds, touch.site, &array, offset >= 0 && offset < size ? size : offset);
    if (fault == nullptr)
        return;
    fault->text = subject(touch.site) + ' ' + verb(touch.access) + ' ' + elementText(array, fault->element) +
                  ", but " +
                  (size == 0 ? array.name + " is empty"
                             : "the array goes from " + elementText(array, 0) + " to " +
                                   elementText(array, array.elementAt(size - 1))) +
                  ". ";
    constexpr std::int64_t wrapped = std::int64_t{1} << 31;
    if (array.isDynamic && offset >= 0)
        fault->text +=
            "The launch gives it " + to_string(size) + " bytes: check the index, or raise shared-bytes.";
    else if (offset / bytes >= wrapped)
        fault->text += "An unsigned index, such as threadIdx.x - 1, has probably gone below zero.";
    else if (offset < 0)
        fault->text += "Test that the index is not negative, as it becomes at an edge.";
    else if (array.isShared())
        fault->text += "Make the array large enough for the block, or test the index first.";
    else
        fault->text += "Check the index, and guard it with an if: the last block may reach past the data.";
}

void FaultLog::outOfLocalBounds(const Touch& touch) {
    if (Fault* fault = add(Kind::OutOfBounds, touch.site))
        fault->text =
            subject(touch.site) + ' ' + verb(touch.access) +
            " outside its local arrays. Check the index against the array's size, and that no pointer "
            "outlives the function whose variable it points to.";
}

void FaultLog::wildPointer(const Touch& touch, std::uint64_t address) {
    if (Fault* fault = add(Kind::OutOfBounds, touch.site))
        fault->text = subject(touch.site) + ' ' + verb(touch.access) + " the address " + hexText(address) +
                      ", which belongs to no array. The pointer is null or made up, or the index is huge.";
}

void FaultLog::wildJump(const Site& site) {
    if (Fault* fault = add(Kind::OutOfBounds, site))
        fault->text = subject(site) +
                      " calls or jumps through a pointer that leads to no fitting code. Check "
                      "the index into the table of functions.";
}

void FaultLog::readOnly(const Touch& touch, const Array& array, std::int64_t offset) {
    if (Fault* fault = add(Kind::OutOfBounds, touch.site, &array, offset))
        fault->text = subject(touch.site) + ' ' + verb(touch.access) + ' ' +
                      elementText(array, fault->element) + ", but " + array.name +
                      " is an input that may only be read. Write to an output instead.";
}

void FaultLog::misaligned(const Touch& touch, const Array* array, std::int64_t offset, int bytes) {
    if (Fault* fault = add(Kind::Misaligned, touch.site, array, offset))
        fault->text = subject(touch.site) + ' ' + verb(touch.access) + ' ' + to_string(bytes) +
                      " bytes at once from " +
                      (array != nullptr ? elementText(*array, fault->element) : "a local array") +
                      " on, but the address of such a value must be a multiple of " + to_string(bytes) +
                      ". Start on such a multiple, or use a narrower type.";
}

void FaultLog::unwritten(const Touch& touch, const Array& array, std::int64_t offset, bool someReturned) {
    if (Fault* fault = add(Kind::Uninitialised, touch.site, &array, offset))
        fault->text =
            subject(touch.site) + ' ' + verb(touch.access) + ' ' + elementText(array, fault->element) +
            ", which nothing has written. " +
            (!array.isShared() ? "This array starts without values: write an element before you read it."
             : someReturned ? "Some threads returned before the barrier, and so loaded nothing. Let them all "
                              "load their part, and guard only what needs it."
                            : "Shared memory starts with whatever was left in it: write every element that "
                              "is read, also at the edges, and then call __syncthreads().");
}

void FaultLog::unknownValue(const Site& site, const char* use, UnknownOrigin origin) {
    Fault* fault = add(Kind::Uninitialised, site);
    if (fault == nullptr)
        return;
    fault->text = subject(site) + ' ' + use + " a value that comes from ";
    switch (origin.kind) {
    case UnknownOrigin::Kind::Variable:
        fault->text +=
            "a variable which was never set. Give every variable a value first, as in float sum = 0;";
        break;
    case UnknownOrigin::Kind::LocalArray:
        fault->text += "an element of a local array which was never set, and is read on line " +
                       to_string(origin.line) + ". Fill the array first.";
        break;
    case UnknownOrigin::Kind::Shuffle:
        fault->text += "a lane which took no part in the shuffle on line " + to_string(origin.line) +
                       ". Keep all 32 lanes running, and give those without data a neutral value, such as 0.";
    }
}

void FaultLog::differentBarriers(const Site& site, const Site& other) {
    if (Fault* fault = add(Kind::Barrier, site, nullptr, 0, &other))
        fault->text =
            subject(site) + " waits at the barrier on line " + to_string(site.line) + ", while " +
            threadName(other) + " waits at " +
            (site.line == other.line ? "the same line, reached by another way"
                                     : "the one on line " + to_string(other.line)) +
            ". All threads of a block must reach the same __syncthreads(): move it out of any if or loop "
            "that they do not all take alike.";
}

void FaultLog::absentLane(const Site& site, const Site& absent, Mask members) {
    if (Fault* fault = add(Kind::Barrier, site, nullptr, 0, &absent))
        fault->text = subject(site) + " waits on line " + to_string(site.line) +
                      " for the lanes of the mask " + hexText(members) + ", but " + threadName(absent) +
                      " waits on line " + to_string(absent.line) +
                      " and never joins it. Let every lane of the mask make the call, with the same mask.";
}

void FaultLog::notInOwnMask(const Site& site, Mask members) {
    if (Fault* fault = add(Kind::Barrier, site))
        fault->text = subject(site) + " is lane " + to_string(site.thread % warpLanes) +
                      ", which its own mask " + hexText(members) +
                      " leaves out. The mask must name every lane that makes the call.";
}

void FaultLog::endlessLoop(const Site& site) {
    if (Fault* fault = add(Kind::Endless, site))
        fault->text =
            subject(site) + " is still in the loop on line " + to_string(site.line) +
            " after all the work that the simulator allows one block. Check that the loop's variable "
            "changes and that its condition can become false. A loop that is meant to be so long must "
            "be shared among more blocks.";
}

void FaultLog::endlessRecursion(const Site& site, const std::string& function, int depth) {
    if (Fault* fault = add(Kind::Endless, site))
        fault->text = subject(site) + " is " + to_string(depth) + " calls deep in " + function +
                      ", and has no stack left. A function that calls itself needs a case in which it stops.";
}

void FaultLog::floodOfText(const Site& site) {
    if (Fault* fault = add(Kind::Endless, site))
        fault->text =
            "The launch was stopped after five million calls of printf, the last by " + threadName(site) +
            ". Check that the loop around it ends, and let only a few threads print, as in if (i == 0).";
}

void FaultLog::failedAssertion(const Site& site, const std::string& claim) {
    if (Fault* fault = add(Kind::Assertion, site))
        fault->text =
            subject(site) + (claim.empty() ? " reaches a trap, which ends the launch. The compiler also "
                                             "puts one where the code does something undefined, such as "
                                             "following a null pointer."
                                           : " finds that assert(" + claim + ") does not hold.");
}

std::vector<Fault> FaultLog::faults() const {
    // A read that came too early is a race, although in this schedule it found nothing written.
    const auto cameTooEarly = [this](const Fault& read) {
        return read.kind == Kind::Uninitialised && std::ranges::any_of(faults_, [&](const Fault& race) {
                   return race.kind == Kind::Race && race.array == read.array &&
                          (race.line == read.line || race.otherLine == read.line);
               });
    };
    std::vector<Fault> sorted;
    for (const Kind kind : {Kind::Endless, Kind::Barrier, Kind::OutOfBounds, Kind::Misaligned, Kind::Race,
                            Kind::Uninitialised, Kind::Assertion})
        std::ranges::copy_if(faults_, std::back_inserter(sorted),
                             [&](const Fault& fault) { return fault.kind == kind && !cameTooEarly(fault); });
    return sorted;
}

} // namespace warpfield::simt
