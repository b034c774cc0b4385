#include "kernels/simt/flow_order.h"

#include "kernels/error.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace warpfield::simt {
namespace {

constexpr std::size_t deepestLoop = 64;

template <typename Visit>
void forEachSuccessor(BasicBlock& block, const Visit& visit) {
    for (int& target : block.targets)
        visit(target);
    if (block.next >= 0)
        visit(block.next);
}

/// Keeps the blocks of `order`, in that order.
void rearrange(std::vector<BasicBlock>& blocks, const std::vector<int>& order) {
    std::vector<int> placeOf(blocks.size());
    std::vector<BasicBlock> arranged;
    for (const int block : order) {
        placeOf[block] = static_cast<int>(arranged.size());
        arranged.push_back(std::move(blocks[block]));
    }
    for (BasicBlock& block : arranged)
        forEachSuccessor(block, [&](int& successor) { successor = placeOf[successor]; });
    blocks = std::move(arranged);
}

/// In this order only the edges that close a loop lead backwards.
std::vector<int> reversePostorder(std::vector<BasicBlock>& blocks) {
    struct Visit {
        int block;
        bool leaving;
    };
    std::vector<int> order;
    std::vector<bool> seen(blocks.size());
    for (std::vector<Visit> stack{{0, false}}; !stack.empty();) {
        const Visit visit = stack.back();
        stack.pop_back();
        if (visit.leaving) {
            order.push_back(visit.block);
        } else if (!seen[visit.block]) {
            seen[visit.block] = true;
            stack.push_back({visit.block, true});
            forEachSuccessor(blocks[visit.block], [&](int successor) {
                stack.push_back({successor, false});
            });
        }
    }
    std::ranges::reverse(order);
    return order;
}

} // namespace

void orderForReconvergence(std::vector<BasicBlock>& blocks) {
    rearrange(blocks, reversePostorder(blocks));
    const auto count = static_cast<int>(blocks.size());
    std::vector<std::vector<int>> predecessors(count);
    for (int block = 0; block < count; ++block)
        forEachSuccessor(blocks[block], [&](int successor) { predecessors[successor].push_back(block); });

    // A block's key is the headers of the loops around it, the outermost first, and then the block itself.
    std::vector<std::vector<int>> keys(count);
    for (int header = 0; header < count; ++header) {
        const int lastPredecessor = predecessors[header].empty() ? -1 : predecessors[header].back();
        if (lastPredecessor < header)
            continue;
        if (keys[header].size() == deepestLoop)
            throw InputError("The kernel's loops are nested deeper than the simulator's limit of 64.");
        keys[header].push_back(header);
        for (std::vector<int> body = predecessors[header]; !body.empty();) {
            const int block = body.back();
            body.pop_back();
            if (block < header || (!keys[block].empty() && keys[block].back() == header))
                continue;
            keys[block] = keys[header];
            body.insert(body.end(), predecessors[block].begin(), predecessors[block].end());
        }

        const auto latch = static_cast<int>(blocks.size());
        for (const int block : predecessors[header])
            if (block >= header)
                forEachSuccessor(blocks[block], [&](int& to) { to = to == header ? latch : to; });
        blocks.push_back(
            {.last = {.line = blocks[lastPredecessor].last.line}, .targets = {header}, .closesLoop = true});
        keys.push_back(keys[header]);
        // The compiler makes this of most endless loops, and nobody need wait to see that it is one.
        if (const BasicBlock& top = blocks[header];
            top.instructions.empty() && top.next < 0 && top.targets == std::vector{latch})
            blocks.back().cost = cost::emptyLoop;
    }

    std::vector<int> order(blocks.size());
    std::iota(order.begin(), order.end(), 0);
    for (const int block : order)
        keys[block].push_back(block); // A latch has a higher number than all of its loop.
    std::ranges::sort(order, {}, [&](int block) -> const std::vector<int>& { return keys[block]; });
    rearrange(blocks, order);
}

} // namespace warpfield::simt
