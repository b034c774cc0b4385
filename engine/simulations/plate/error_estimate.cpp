#include "engine/simulations/plate/error_estimate.h"

#include "engine/core/colour_bar.h"
#include "engine/simulations/plate/field_data.h"
#include "engine/simulations/plate/problem.h"
#include "kernels/relax/regions.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace warpfield {
namespace {

constexpr auto checkingStage = "Checking the answer";

/// With `offset` taken from every held value, so that 300 to 301 K is solved as closely as 0 to 1.
relax::Plate referencePlate(relax::Plate plate, double offset) {
    plate.precision = Precision::Double;
    plate.method = relax::Method::Multigrid;
    plate.omega = 1;
    plate.mistake = Mistake::None;
    plate.exact = {};
    for (std::vector<double>* edge : {&plate.bottom, &plate.top, &plate.left, &plate.right})
        for (double& value : *edge)
            value -= offset;
    for (relax::Mark& mark : plate.marks)
        if (mark.ink == relax::Ink::Fixed)
            mark.value -= offset;
    return plate;
}

/// In a maze the residual can be small long before the error is, so the field must also have come to rest.
/// Returns the last change, which is how far the solver can itself be trusted.
double solveClosely(relax::Solver& solver, const Progress& progress) {
    constexpr int mostCycles = 100;
    constexpr double wantedResidual = 1e-12;
    solver.advance(0, true);
    const double start = solver.norms().residual;
    double share = 1;
    for (int cycle = 0; cycle < mostCycles && start > 0; ++cycle) {
        progress(checkingStage, std::clamp(std::log(share) / std::log(wantedResidual), 0.0, 1.0));
        solver.advance(1, true);
        const relax::Norms norms = solver.norms();
        const double before = std::exchange(share, norms.residual / start);
        const bool atRest = norms.update <= 1e-6 * std::max(norms.highest, -norms.lowest);
        if (share == 0) // The equations hold exactly, however large the change that led there.
            return 0;
        if (atRest && (share <= wantedResidual || (share < 1e-6 && share > before / 2)))
            return norms.update;
    }
    if (start > 0)
        throw RunError("Multigrid did not converge on this plate.");
    return 0;
}

struct RegionRanges {
    Range solution;
    Range difference;
};

/// Of all the regions that have a held point together, and then of each floating one.
std::vector<RegionRanges> compare(const relax::Plate& plate, const relax::Solver& solver,
                                  const relax::Solver& reference, double offset, const Progress& progress) {
    const relax::Regions regions(plate);
    std::vector<RegionRanges> ranges(regions.size() + 1);
    forEachBand(plate, solver, RowOrder::Upwards, [&](int first, const auto& values) {
        progress(checkingStage, 1);
        const auto rows = static_cast<int>(values.size() / plate.nx);
        const auto solution = std::get<std::vector<double>>(reference.readRows(first, rows));
        for (int row = 0; row < rows; ++row)
            for (const relax::Regions::Run& run : regions.runsInRow(first + row)) {
                RegionRanges& own = ranges[regions[run.region].held ? 0 : run.region + 1];
                for (int at = row * plate.nx + run.first; at < row * plate.nx + run.end; ++at) {
                    own.solution.include(solution[at]);
                    own.difference.include(values[at] - offset - solution[at]);
                }
            }
    });
    return ranges;
}

} // namespace

ErrorEstimate estimateError(const relax::Plate& plate, const relax::Solver& solver, Processor processor,
                            int threads, const Progress& progress) {
    progress(checkingStage, 0);
    const Range held = heldRange(plate);
    const double offset = held.low <= held.high ? std::midpoint(held.low, held.high) : 0;
    const relax::Plate shifted = referencePlate(plate, offset);
    const auto reference =
        relax::makeSolver(processor, shifted, {.execution = {.launch = Launch::Stream, .threads = threads}});
    ErrorEstimate estimate{.distance = solveClosely(*reference, progress)};

    const std::vector<RegionRanges> regions = compare(plate, solver, *reference, offset, progress);
    Range whole;
    for (const auto& [solution, difference] : regions) {
        if (solution.low > solution.high)
            continue;
        // Any constant may be added to the solution in a floating region, so the nearest one counts.
        const bool floats = &solution != &regions.front().solution;
        const double constant = floats ? std::midpoint(difference.low, difference.high) : 0;
        estimate.distance =
            std::max({estimate.distance, difference.high - constant, constant - difference.low});
        estimate.range = std::max(estimate.range, solution.high - solution.low);
        whole.include(offset + constant + solution.low);
        whole.include(offset + constant + solution.high);
    }
    estimate.size = std::max({0.0, whole.high, -whole.low});
    if (estimate.range == 0)
        estimate.range = estimate.size;
    return estimate;
}

} // namespace warpfield
