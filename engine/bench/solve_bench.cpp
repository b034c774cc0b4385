#include "engine/bench/solve_bench.h"

#include "engine/bench/hypre_peer.h"
#include "engine/bench/patchwork_bench.h"
#include "engine/core/devices.h"
#include "engine/run/scenes.h"
#include "engine/run/session.h"
#include "engine/simulations/plate/problem.h"
#include "kernels/cpu/host.h"

namespace warpfield {
namespace {

/// In the order in which they ran.
std::vector<TimedSolve> solveOurselves(const Settings& settings, int repeats) {
    std::vector<TimedSolve> solves;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const Stopwatch watch;
        Session session(settings);
        session.runToEnd();
        const double total = watch.seconds();
        const Quantities results = session.uncheckedResults({}, {}).quantities;
        if (session.simulation().ending() != Ending::Converged)
            refuse("The solve cannot be timed. " + session.simulation().outcome());
        const double seconds = results.number("seconds");
        solves.push_back({total - seconds, seconds, results.number("iterations"), results.number("error"),
                          valueText(settings, "solver")});
    }
    return solves;
}

/// The fastest of the settings that bench/pfmg.cpp tries. None if that program has not been built.
std::optional<TimedSolve> solveWithHypre(const Settings& settings) {
    const Size size = settings.as<PlateSettings>().size;
    const std::vector<TimedSolve> solves =
        runHypre("warpfield-pfmg", std::min(cpu::host().threadsFor(settings.threads), size.y - 2),
                 {QString::number(size.x), QString::number(size.y), valueText(settings, "stencil"),
                  exactText(settings.as<PlateSettings>().tolerance)});
    if (solves.empty())
        return std::nullopt;
    TimedSolve fastest = std::ranges::min(solves, {}, &TimedSolve::seconds);
    fastest.name.prepend("hypre PFMG, ");
    return fastest;
}

} // namespace

Settings plateToSolve() {
    return changed(loadScene("laplace"),
                   "solver=multigrid precision=double stop=residual tolerance=1e-10 iterations=1000000");
}

Benchmark benchSolve(const Settings& settings) {
    const Processor processor = chooseProcessor(settings.device);
    Benchmark benchmark{"solve", describeProcessor(settings),
                        QString("size %1, %2 precision, %3-point stencil, to a residual of %4")
                            .arg(valueText(settings, "size"), valueText(settings, "precision"),
                                 valueText(settings, "stencil"),
                                 exactText(settings.as<PlateSettings>().tolerance))};
    std::vector<TimedSolve> solves = solveOurselves(settings, processor == Processor::Cuda ? 7 : 3);
    const TimedSolve first = solves.front();
    std::ranges::sort(solves, {}, &TimedSolve::totalSeconds);
    const TimedSolve& ours = solves[solves.size() / 2];
    const bool comparable = processor == Processor::Cpu && isTextbookPlate(settings.as<PlateSettings>());
    const std::optional<TimedSolve> peer = comparable ? solveWithHypre(settings) : std::nullopt;
    if (peer)
        benchmark.baseline = "hypre";
    else if (comparable)
        benchmark.conditions += "; to compare with hypre, install libhypre-dev and run scripts/test";

    const auto add = [&](const TimedSolve& solve) {
        addTimedSolve(benchmark, solve, peer);
        if (!std::isnan(ours.error))
            benchmark.measurements.push_back({solve.name + ": error", solve.error, ""});
    };
    add(ours);
    if (processor == Processor::Cuda) // It also loads the kernels, and fills the pool of memory.
        benchmark.measurements.push_back(
            {first.name + ": the first of a process, with set-up", first.totalSeconds() * 1e3, "ms"});
    if (peer)
        add(*peer);
    addPatchwork(benchmark, settings);
    return benchmark;
}

} // namespace warpfield
