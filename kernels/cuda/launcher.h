#pragma once

#include "kernels/cuda/handles.h"
#include "kernels/execution.h"
#include "kernels/graph_cache.h"

namespace warpfield::cuda {

/// Runs batches of kernels in the chosen launch mode. `Key` tells one batch from another.
template <typename Key>
class Launcher {
public:
    void retune(const Execution& execution) {
        graphs_.clear();
        launch_ = execution.launch;
    }

    [[nodiscard]] const Stream& stream() const { return stream_; }

    /// Runs what `enqueue` puts on the stream, and waits. Returns the seconds that took, without capture.
    double run(const Key& key, const std::function<void()>& enqueue) {
        const Graph* graph = nullptr;
        if (launch_ == Launch::Graph)
            graph = &graphs_.find(key, [&] { return Graph::capture(stream_, enqueue); });

        const Stopwatch watch;
        if (graph != nullptr)
            graph->launch(stream_);
        else
            enqueue();
        stream_.wait();
        return watch.seconds();
    }

private:
    Launch launch_ = Launch::Stream;
    Stream stream_;
    GraphCache<Key, Graph> graphs_;
};

} // namespace warpfield::cuda
