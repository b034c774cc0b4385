#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

namespace warpfield {

/// Finds the place of a tag in a list of them. Tags may be any numbers, in any order.
class TagIndex {
public:
    explicit TagIndex(const std::vector<std::int64_t>& tags = {}) {
        if (tags.empty())
            return;
        const auto [lowest, highest] = std::ranges::minmax(tags);
        lowest_ = lowest;
        // A search for every corner of every cell is slow, so a table serves unless it would be mostly gaps.
        constexpr std::size_t tolerableSpread = 16;
        if (offsetOf(highest) / tolerableSpread < tags.size())
            table_.assign(offsetOf(highest) + 1, -1);
        for (int place = 0; place < std::ssize(tags); ++place)
            hasRepeats_ |= table_.empty() ? !sparse_.emplace(tags[place], place).second
                                          : std::exchange(table_[offsetOf(tags[place])], place) >= 0;
    }

    /// −1 if it is not there.
    int operator[](std::int64_t tag) const {
        if (offsetOf(tag) < table_.size())
            return table_[offsetOf(tag)];
        const auto found = sparse_.find(tag);
        return found != sparse_.end() ? found->second : -1;
    }

    [[nodiscard]] bool hasRepeats() const { return hasRepeats_; }

private:
    [[nodiscard]] std::uint64_t offsetOf(std::int64_t tag) const {
        return static_cast<std::uint64_t>(tag) - lowest_;
    }

    std::uint64_t lowest_ = 0;
    std::vector<int> table_;
    std::unordered_map<std::int64_t, int> sparse_;
    bool hasRepeats_ = false;
};

} // namespace warpfield
