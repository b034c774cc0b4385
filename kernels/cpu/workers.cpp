#include "kernels/cpu/workers.h"

#include "kernels/cpu/hand_over.h"
#include "kernels/cpu/host.h"

#include <tbb/flow_graph.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdint>
#include <deque>

namespace warpfield::cpu {

namespace {

void runTasks(const Stage& stage, int first, int end, HandOver& before, HandOver& after) {
    before.take();
    for (int task = first; task < end; ++task)
        stage.run(task);
    after.give();
}

} // namespace

struct Workers::Arena : tbb::task_arena {
    using tbb::task_arena::task_arena;
};

Workers::Workers(int threads) : arena_(std::make_unique<Arena>(host().threadsFor(threads))) {}
Workers::Workers(Workers&& other) noexcept = default;
Workers& Workers::operator=(Workers&& other) noexcept = default;
Workers::~Workers() = default;

int Workers::threads() const {
    return arena_->max_concurrency();
}

void Workers::run(const Stage& stage) const {
    HandOver before;
    HandOver after;
    before.give();
    arena_->execute([&] {
        tbb::parallel_for(tbb::blocked_range(0, stage.tasks), [&](const tbb::blocked_range<int>& tasks) {
            runTasks(stage, tasks.begin(), tasks.end(), before, after);
        });
    });
    after.take();
}

struct StageGraph::Nodes {
    using Signal = tbb::flow::continue_msg;
    using Node = tbb::flow::continue_node<Signal>;

    std::vector<Stage> stages;
    std::deque<HandOver> handOvers = std::deque<HandOver>(1); ///< Before each stage, and after the last.
    tbb::flow::graph graph;
    std::deque<Node> nodes;

    Node& addJoint() {
        return nodes.emplace_back(graph, [](Signal) {});
    }

    Node& addShare(const Stage& stage, std::int64_t share, int shares) {
        const auto first = static_cast<int>(stage.tasks * share / shares);
        const auto last = static_cast<int>(stage.tasks * (share + 1) / shares);
        return nodes.emplace_back(
            graph, [&stage, first, last, &before = handOvers.end()[-2], &after = handOvers.back()](Signal) {
                runTasks(stage, first, last, before, after);
            });
    }
};

StageGraph::StageGraph(const Workers& workers, std::vector<Stage> stages) {
    // A flow graph runs on the threads of the arena in which it was made.
    workers.arena_->execute([&] { nodes_ = std::make_unique<Nodes>(); });
    nodes_->stages = std::move(stages);

    constexpr int sharesPerThread = 8;
    Nodes::Node* before = &nodes_->addJoint();
    for (const Stage& stage : nodes_->stages) {
        Nodes::Node& after = nodes_->addJoint();
        nodes_->handOvers.emplace_back();
        const int shares = std::clamp(stage.tasks, 1, sharesPerThread * workers.threads());
        for (int share = 0; share < shares; ++share) {
            Nodes::Node& node = nodes_->addShare(stage, share, shares);
            tbb::flow::make_edge(*before, node);
            tbb::flow::make_edge(node, after);
        }
        before = &after;
    }
}

StageGraph::StageGraph(StageGraph&& other) noexcept = default;
StageGraph::~StageGraph() = default;

void StageGraph::replay() const {
    nodes_->handOvers.front().give();
    nodes_->nodes.front().try_put({});
    nodes_->graph.wait_for_all();
    nodes_->handOvers.back().take();
}

} // namespace warpfield::cpu
