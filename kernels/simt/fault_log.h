// Collects faults, and puts each into sentences that a beginner can act on.
#pragma once

#include "kernels/simt/findings.h"
#include "kernels/simt/memory.h"

namespace warpfield::simt {

/// Where a thread is.
struct Site {
    std::int64_t block = 0;
    int thread = 0;
    int line = 0;
};

/// What a thread does to memory.
struct Touch {
    Site site;
    Access access = Access::Load;
};

/// What helps to tell how a race is best mended.
struct RaceClues {
    int barrierLine = 0;           ///< Of the last that the block has passed.
    bool otherHadReturned = false; ///< Before that barrier.
    bool lanesShareElement = false;
};

/// Where a value that nobody has given came from.
struct UnknownOrigin {
    enum class Kind { Variable, LocalArray, Shuffle };

    Kind kind = Kind::Variable;
    int line = 0;
};

/// A fault that happens again on the same line, in the same array, is only counted.
class FaultLog {
public:
    FaultLog(Dim3 grid, Dim3 block) : grid_(grid), block_(block) {}

    void race(const Touch& touch, const Touch& other, const Array& array, std::int64_t offset,
              const RaceClues& clues);
    void outOfBounds(const Touch& touch, const Array& array, std::int64_t offset, int bytes);
    void outOfLocalBounds(const Touch& touch);
    void wildPointer(const Touch& touch, std::uint64_t address);
    void wildJump(const Site& site);
    void readOnly(const Touch& touch, const Array& array, std::int64_t offset);
    /// `array` is null for local memory.
    void misaligned(const Touch& touch, const Array* array, std::int64_t offset, int bytes);
    /// `someReturned` says that not all of the block's threads have passed its last barrier.
    void unwritten(const Touch& touch, const Array& array, std::int64_t offset, bool someReturned);
    /// `use` is what the thread does with the value, as in "stores".
    void unknownValue(const Site& site, const char* use, UnknownOrigin origin);
    void differentBarriers(const Site& site, const Site& other);
    void absentLane(const Site& site, const Site& absent, Mask members);
    void notInOwnMask(const Site& site, Mask members);
    void endlessLoop(const Site& site);
    void endlessRecursion(const Site& site, const std::string& function, int depth);
    void floodOfText(const Site& site);
    /// `claim` is empty for a trap.
    void failedAssertion(const Site& site, const std::string& claim);

    /// The likeliest cause comes first.
    [[nodiscard]] std::vector<Fault> faults() const;

private:
    /// Null if such a fault is known already, or the log is full.
    Fault* add(Fault::Kind kind, const Site& site, const Array* array = nullptr, std::int64_t offset = 0,
               const Site* other = nullptr);
    /// "thread (3, 1) of block (0, 2)".
    [[nodiscard]] std::string threadName(const Site& site) const;
    /// The same, at the start of a sentence.
    [[nodiscard]] std::string subject(const Site& site) const;

    Dim3 grid_;
    Dim3 block_;
    std::vector<Fault> faults_;
};

} // namespace warpfield::simt
