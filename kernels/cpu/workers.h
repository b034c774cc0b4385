// The CPU's counterparts of a kernel launch and of a graph.
#pragma once

#include "kernels/execution.h"
#include "kernels/graph_cache.h"

#include <functional>
#include <memory>
#include <vector>

namespace warpfield::cpu {

/// `tasks` calls of `run`, free to happen in any order or at once.
struct Stage {
    int tasks = 0;
    std::function<void(int task)> run;
};

class Workers {
public:
    explicit Workers(int threads);
    Workers(Workers&& other) noexcept;
    Workers& operator=(Workers&& other) noexcept;
    ~Workers();

    [[nodiscard]] int threads() const;
    void run(const Stage& stage) const;

private:
    friend class StageGraph;
    struct Arena;
    std::unique_ptr<Arena> arena_;
};

/// Stages wired once into a oneTBB flow graph. Each starts when the one before it has ended.
class StageGraph {
public:
    StageGraph(const Workers& workers, std::vector<Stage> stages);
    StageGraph(StageGraph&& other) noexcept;
    ~StageGraph();

    void replay() const;

private:
    struct Nodes;
    std::unique_ptr<Nodes> nodes_;
};

/// Runs batches of stages in the chosen launch mode. `Key` tells one batch from another.
template <typename Key>
class Launcher {
public:
    explicit Launcher(const Execution& execution) : launch_(execution.launch), workers_(execution.threads) {}

    void retune(const Execution& execution) {
        graphs_.clear();
        launch_ = execution.launch;
        workers_ = Workers(execution.threads);
    }

    [[nodiscard]] const Workers& workers() const { return workers_; }

    /// Returns the seconds that the batch took, without the time to build its graph.
    double run(const Key& key, const std::function<std::vector<Stage>()>& stages) {
        if (launch_ == Launch::Graph) {
            const StageGraph& graph = graphs_.find(key, [&] { return StageGraph(workers_, stages()); });
            const Stopwatch watch;
            graph.replay();
            return watch.seconds();
        }
        const Stopwatch watch;
        for (const Stage& stage : stages())
            workers_.run(stage);
        return watch.seconds();
    }

private:
    Launch launch_;
    Workers workers_;
    GraphCache<Key, StageGraph> graphs_;
};

} // namespace warpfield::cpu
