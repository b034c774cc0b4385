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
        loops_.clear();
        launch_ = execution.launch;
    }

    [[nodiscard]] const Stream& stream() const { return stream_; }

    /// Runs what `enqueue` puts on the stream, and waits. Returns the seconds that took, without capture.
    double run(const Key& key, const std::function<void()>& enqueue) {
        if (launch_ != Launch::Graph && launch_ != Launch::GraphLoop)
            return timed(enqueue);
        const Graph& graph = graphs_.find(key, [&] { return Graph::capture(stream_, enqueue); });
        return timed([&] { graph.launch(stream_); });
    }

    /// The same for the body of a loop that the GPU ends. See Graph::captureLoop.
    double loop(const Key& key, const std::function<void(cudaGraphConditionalHandle)>& enqueue) {
        const Graph& graph = loops_.find(key, [&] { return Graph::captureLoop(stream_, enqueue); });
        return timed([&] { graph.launch(stream_); });
    }

private:
    double timed(const std::function<void()>& enqueue) const {
        const Stopwatch watch;
        enqueue();
        stream_.wait();
        return watch.seconds();
    }

    Launch launch_ = Launch::Stream;
    Stream stream_;
    GraphCache<Key, Graph> graphs_;
    GraphCache<Key, Graph> loops_;
};

} // namespace warpfield::cuda
