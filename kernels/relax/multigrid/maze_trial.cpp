#include "kernels/relax/multigrid/maze_trial.h"

#include "kernels/relax/multigrid/maze.h"

#include <algorithm>

namespace warpfield::relax::multigrid {
namespace {

/// Without insulators, only the plate itself can be a long passage.
bool needsTrial(const Plate& plate) {
    const auto [shorter, longer] = std::minmax(plate.nx, plate.ny);
    const bool sidesHeld = plate.nx > plate.ny ? !plate.bottom.empty() || !plate.top.empty()
                                               : !plate.left.empty() || !plate.right.empty();
    return plate.hasInsulators() || (!sidesHeld && longer > 16 * shorter);
}

} // namespace

FloatingRuns::FloatingRuns(const Regions& regions, int ny) {
    for (int j = 0; j < ny; ++j) {
        for (const Regions::Run& run : regions.runsInRow(j))
            if (const Regions::Region& region = regions[run.region]; !region.held)
                runs.push_back({run.first, run.end, region.i, region.j});
        firstInRow.push_back(static_cast<int>(runs.size()));
    }
}

bool isMaze(Solver& solver, const Plate& plate) {
    return needsTrial(plate) && solver.failsMazeTrial(Regions(plate));
}

} // namespace warpfield::relax::multigrid
