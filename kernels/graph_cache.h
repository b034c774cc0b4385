#pragma once

#include <cstddef>
#include <map>

namespace warpfield {

/// A graph freezes its arguments, so each distinct batch of work needs a graph of its own.
template <typename Key, typename Graph>
class GraphCache {
public:
    template <typename Record>
    Graph& find(const Key& key, const Record& record) {
        if (const auto known = graphs_.find(key); known != graphs_.end())
            return known->second;
        if (graphs_.size() >= capacity)
            graphs_.clear();
        return graphs_.try_emplace(key, record()).first->second;
    }

    void clear() { graphs_.clear(); }

private:
    static constexpr std::size_t capacity = 32;
    std::map<Key, Graph> graphs_;
};

} // namespace warpfield
