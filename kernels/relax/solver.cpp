#include "kernels/relax/solver.h"

namespace warpfield::relax {

void Solver::retune(const Tuning& tuning) {
    tuning_ = tuning;
    const int deepest = configure();
    deepestPass_ = tuning.execution.launch == Launch::Sync ? 1 : deepest;
}

double Solver::advance(int sweeps, bool measure) {
    constexpr int longestBatch = 1024; // Bounds the size of a graph.
    const bool sync = tuning_.execution.launch == Launch::Sync;
    double seconds = 0;
    do {
        const int now = std::min(sweeps, sync ? 1 : longestBatch);
        sweeps -= now;
        seconds += runBatch(now, sync || (measure && sweeps == 0));
    } while (sweeps > 0);
    return seconds;
}

double Solver::runBatch(int sweeps, bool measure) {
    // The update compares the last two sweeps, so the last is a pass of its own: then memory holds both.
    const int alone = measure && sweeps > 0 ? 1 : 0;
    Batch batch{.source = current_, .depths = {}, .measure = measure};
    for (int rest = sweeps - alone; rest > 0; rest -= deepestPass_)
        batch.depths.push_back(std::min(rest, deepestPass_));
    batch.depths.insert(batch.depths.end(), alone, 1);

    const double seconds = run(batch);
    current_ = (current_ + static_cast<int>(batch.depths.size())) % 2;
    return seconds;
}

} // namespace warpfield::relax
