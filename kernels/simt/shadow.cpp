#include "kernels/simt/shadow.h"

#include "kernels/cpu/host.h"

#include <algorithm>
#include <utility>

namespace warpfield::simt {
namespace {

constexpr std::size_t mostRecentLoads = 1 << 14;

Stamp ofLane(Stamp ofFirstLane, int lane) {
    return ofFirstLane + (Stamp(lane) << stampLineBits);
}

} // namespace

template <typename Cell>
void Shadow::allocate(std::vector<Cell>& cells) const {
    constexpr double worthAsking = 64 << 20;
    const std::int64_t count = (bytes_ >> cellShift_) + 1;
    if (const double bytes = static_cast<double>(count) * sizeof(Cell); bytes > worthAsking)
        cpu::requireMainMemory("Checking this array for races", bytes);
    cells.resize(count);
}

void Shadow::splitIntoBytes() {
    cellShift_ = 0;
    const auto split = [this](auto& cells) {
        if (cells.empty())
            return;
        allocate(cells);
        for (std::size_t byte = cells.size() - 1; byte > 0; --byte)
            cells[byte] = cells[byte / 4];
    };
    split(stores_);
    split(loads_);
    split(atomics_);
}

template <typename Visit>
void Shadow::forEachCell(const WarpAccess& access, const Visit& visit) const {
    const int shift = cellShift_;
    for (int part = 0; part < access.bytes >> shift; ++part)
        for (const int lane : LanesOf(access.lanes))
            visit(lane, (access.offsets[lane] >> shift) + part);
}

void Shadow::remember(std::vector<Pair>& pairs, const WarpAccess& access, Stamp stamp,
                      const Ordering& ordering) {
    if (pairs.empty())
        allocate(pairs);
    forEachCell(access, [&, since = horizon(ordering)](int lane, std::uint32_t cell) {
        Pair& pair = pairs[cell];
        const int thread = access.firstThread + lane;
        const Ordering::Distance away = ordering.distance(pair.latest, thread, since);
        if (away != Ordering::Ordered && away > ordering.distance(pair.furthest, thread, since))
            pair.furthest = pair.latest;
        pair.latest = ofLane(stamp, lane);
    });
}

std::vector<Shadow::Race> Shadow::check(const WarpAccess& access, const Ordering& ordering) {
    if (access.bytes < 1 << cellShift_)
        splitIntoBytes();
    const auto isOpen = [&](Access kind) { return latest_[static_cast<int>(kind)] >= settled(ordering); };
    if (!isOpen(Access::Load))
        recentLoads_.clear();
    if (access.access != Access::Load || recentLoads_.size() == mostRecentLoads) {
        for (const Load& load : recentLoads_)
            remember(loads_, load.access, load.stamp, ordering);
        recentLoads_.clear();
    }

    std::vector<Race> found;
    const auto races = [&, since = horizon(ordering)](Stamp earlier, Access other, int lane,
                                                      std::uint32_t cell) {
        if (ordering.distance(earlier, access.firstThread + lane, since) == Ordering::Ordered) [[likely]]
            return false;
        found.push_back({lane, cell << cellShift_, earlier, other});
        return true;
    };
    const auto holdAgainst = [&](const std::vector<Pair>& pairs, Access other) {
        if (access.access != other && isOpen(other))
            forEachCell(access, [&](int lane, std::uint32_t cell) {
                if (!races(pairs[cell].latest, other, lane, cell))
                    races(pairs[cell].furthest, other, lane, cell);
            });
    };
    holdAgainst(loads_, Access::Load);
    holdAgainst(atomics_, Access::Atomic);

    const Stamp stamp = ordering.stamp(access.firstThread, access.line);
    if (access.access == Access::Store) {
        if (stores_.empty())
            allocate(stores_);
        forEachCell(access, [&](int lane, std::uint32_t cell) {
            races(std::exchange(stores_[cell], ofLane(stamp, lane)), Access::Store, lane, cell);
        });
    } else if (isOpen(Access::Store)) {
        forEachCell(access,
                    [&](int lane, std::uint32_t cell) { races(stores_[cell], Access::Store, lane, cell); });
    }
    if (access.access == Access::Load)
        recentLoads_.push_back({access, stamp});
    else if (access.access == Access::Atomic)
        remember(atomics_, access, stamp, ordering);
    latest_[static_cast<int>(access.access)] = stamp;
    return found;
}

Stamp Shadow::lastWrite(std::int64_t offset, const Ordering& ordering) const {
    const std::int64_t cell = offset >> cellShift_;
    const Stamp last =
        std::max(stores_.empty() ? 0 : stores_[cell], atomics_.empty() ? 0 : atomics_[cell].latest);
    return isShared_ && last < ordering.blockStart() ? 0 : last;
}

Mask Shadow::unwritten(const WarpAccess& access, int valueBytes, const Ordering& ordering) const {
    // The usual case, which is worth a shorter way.
    if (!stores_.empty() && access.bytes <= 1 << cellShift_) {
        Stamp oldest = ~Stamp{};
        for (const std::uint32_t offset : access.offsets)
            oldest = std::min(oldest, stores_[offset >> cellShift_]);
        if (oldest > (isShared_ ? ordering.blockStart() - 1 : 0))
            return 0;
    }
    Mask missing = 0;
    for (int first = 0; first < access.bytes; first += valueBytes) {
        Mask empty = access.lanes;
        for (int byte = first; byte < first + valueBytes; byte += 1 << cellShift_)
            empty &=
                lanesWhere([&](int lane) { return lastWrite(access.offsets[lane] + byte, ordering) == 0; });
        missing |= empty;
    }
    return missing;
}

} // namespace warpfield::simt
