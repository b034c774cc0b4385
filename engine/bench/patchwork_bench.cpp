#include "engine/bench/patchwork_bench.h"

#include "engine/bench/hypre_peer.h"
#include "engine/core/devices.h"
#include "engine/core/text.h"
#include "engine/simulations/plate/settings.h"
#include "kernels/conduction/solver.h"
#include "kernels/conduction/volumes.h"
#include "kernels/cpu/host.h"

#include <QTemporaryFile>

#include <cmath>
#include <random>

namespace warpfield {
namespace {

constexpr int patchesASide = 32;
constexpr double patchworkTolerance = 1e-9;

using SharedProblem = std::shared_ptr<const conduction::Problem>;

/// Between a bottom edge at 1 and a top edge at 0. Its sides are insulated.
SharedProblem posePatchwork(int side) {
    std::mt19937 random(1); // Its numbers are the same with every library, as a distribution's are not.
    std::vector<float> patches(std::size_t{patchesASide} * patchesASide);
    for (float& conductivity : patches)
        conductivity = static_cast<float>(std::pow(1e5, static_cast<double>(random()) / 0x1p32));

    conduction::Problem problem{side, side};
    const auto patchOf = [&](int cell) { return cell * patchesASide / (side - 1); };
    for (int j = 0; j < side - 1; ++j)
        for (int i = 0; i < side - 1; ++i)
            problem.conductivity.push_back(patches[patchOf(j) * patchesASide + patchOf(i)]);
    problem.boundaries[conduction::bottomEdge].temperature = 1;
    problem.boundaries[conduction::topEdge].temperature = 0;
    return std::make_shared<const conduction::Problem>(std::move(problem));
}

struct SolvedPatchwork {
    TimedSolve timing;
    std::vector<double> field;
};

SolvedPatchwork solvePatchwork(const SharedProblem& problem, const Settings& settings) {
    constexpr int mostCycles = 200;
    Execution execution = settings.execution();
    if (needsGpu(execution.launch)) // Those modes serve only a uniform plate.
        execution.launch = Launch::Graph;

    const Stopwatch watch;
    const auto solver =
        conduction::makeSolver(chooseProcessor(settings.device), problem, {}, {.execution = execution});
    solver->advance(0, true);
    const double goal = patchworkTolerance * solver->norms().residual;
    double seconds = 0;
    int cycles = 0;
    for (; solver->norms().residual > goal; ++cycles) {
        if (cycles == mostCycles)
            throw RunError("The patchwork did not converge.");
        seconds += solver->advance(1, true);
    }
    return {{watch.seconds() - seconds, seconds, static_cast<double>(cycles), 0, "multigrid"},
            std::get<std::vector<double>>(solver->readRows(0, problem->ny))};
}

/// Of the settings that bench/patchwork.cpp tries, the fastest with its set-up. Its error is its distance
/// from `field`. None if that program has not been built.
std::optional<TimedSolve> solvePatchworkWithHypre(const SharedProblem& problem,
                                                  const std::vector<double>& field, int threads) {
    const conduction::Volumes volumes(problem);
    const std::vector<float> conductivities = volumes.conductivities();
    QTemporaryFile file;
    const auto put = [&](const auto& numbers) {
        const auto bytes = static_cast<qint64>(std::span(numbers).size_bytes());
        return file.write(reinterpret_cast<const char*>(numbers.data()), bytes) == bytes;
    };
    if (!file.open() || !put(volumes.eastLinks(conductivities)) || !put(volumes.northLinks(conductivities)) ||
        !put(field) || !file.flush())
        throw RunError("Cannot write the equations for hypre: " + file.errorString().toStdString());

    const std::vector<TimedSolve> solves =
        runHypre("warpfield-patchwork", std::min(cpu::host().threadsFor(threads), problem->ny - 2),
                 {file.fileName(), QString::number(problem->nx), exactText(patchworkTolerance)});
    if (solves.empty())
        return std::nullopt;
    return std::ranges::min(solves, {}, &TimedSolve::totalSeconds);
}

} // namespace

void addPatchwork(Benchmark& benchmark, const Settings& settings) {
    const int side = std::clamp(settings.as<PlateSettings>().size.x, patchesASide + 1, 1025);
    const SharedProblem problem = posePatchwork(side);
    std::array<SolvedPatchwork, 3> solves;
    std::ranges::generate(solves, [&] { return solvePatchwork(problem, settings); });
    std::ranges::sort(solves, {}, [](const SolvedPatchwork& solve) { return solve.timing.totalSeconds(); });
    auto& [ours, field] = solves[1];
    std::optional<TimedSolve> peer = chooseProcessor(settings.device) == Processor::Cpu
                                         ? solvePatchworkWithHypre(problem, field, settings.threads)
                                         : std::nullopt;

    benchmark.conditions +=
        QString("; the patchwork at size %1, to %2").arg(side).arg(exactText(patchworkTolerance));
    ours.name.prepend("patchwork, ");
    addTimedSolve(benchmark, ours, peer);
    if (!peer)
        return;
    constexpr double sameField = 1e-4; // Of a range of 1. A small residual leaves a larger error.
    if (std::isnan(peer->error) || peer->error > sameField)
        throw RunError("hypre's field of the patchwork differs from ours by " +
                       roundedText(peer->error).toStdString() + '.');
    benchmark.baseline = "hypre";
    peer->name.prepend("patchwork, hypre ");
    addTimedSolve(benchmark, *peer, peer);
    benchmark.measurements.push_back({"patchwork: distance between the two fields", peer->error, ""});
}

} // namespace warpfield
