#pragma once

#include <cstddef>
#include <deque>

namespace warpfield {

/// A graph freezes its arguments, so each distinct batch of work needs a graph of its own.
template <typename Key, typename Graph>
class GraphCache {
public:
    template <typename Record>
    Graph& find(const Key& key, const Record& record) {
        for (Entry& entry : graphs_)
            if (entry.key == key)
                return entry.graph;
        if (graphs_.size() == capacity)
            graphs_.pop_front();
        graphs_.push_back({key, record()});
        return graphs_.back().graph;
    }

    void clear() { graphs_.clear(); }

private:
    struct Entry {
        Key key;
        Graph graph;
    };

    static constexpr std::size_t capacity = 32;
    std::deque<Entry> graphs_;
};

} // namespace warpfield
