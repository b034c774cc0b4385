#include "engine/bench/ray_bench.h"

#include "engine/core/devices.h"
#include "engine/run/session.h"
#include "engine/simulations/enclosure/display/ray_detail.h"
#include "engine/simulations/enclosure/display/scale.h"
#include "kernels/rays/literal.h"

namespace warpfield {
namespace {

/// Whole runs, as `warpfield run` does them. The results are those of the median of three after a warm-up.
Quantities medianRun(const Settings& settings) {
    Session session(settings);
    session.advance({unlimitedSteps, 0.2});
    std::array<Quantities, 3> runs;
    for (Quantities& run : runs) {
        session.reset();
        session.runToEnd();
        run = session.results().quantities;
    }
    std::ranges::sort(runs, {}, [](const Quantities& run) { return run.number("seconds"); });
    return runs[1];
}

/// From an even selection of the nodes: all of them would take the baseline minutes.
double literalRaysPerSecond(const Settings& settings, Processor processor) {
    RaySettings own = settings.as<RaySettings>();
    own.atCells = false;
    const RayProblem problem(own, makeGeometry(own, {}), {});
    const std::span<const rays::Emitter> nodes =
        std::span(problem.sites.emitters).subspan(problem.plan.firstInGas, problem.plan.countInGas);
    const std::size_t count = std::min<std::size_t>(nodes.size(), processor == Processor::Cuda ? 1009 : 151);
    std::vector<rays::Emitter> chosen;
    for (std::size_t index = 0; index < count; ++index)
        chosen.push_back(nodes[index * nodes.size() / count]);
    const rays::LiteralJob job{problem.mesh(), problem.enclosure, chosen,
                               static_cast<int>(RaySettings().raysPerNode)};
    const rays::LiteralRun run =
        processor == Processor::Cuda ? rays::castLiterallyOnCuda(job) : rays::castLiterally(job);
    return static_cast<double>(count) * job.raysPerNode / run.seconds;
}

void measureMesh(Settings settings, Processor processor, Benchmark& benchmark) {
    // A CPU's speed does not depend on the number of rays, so it is spared minutes of them.
    auto& own = settings.as<RaySettings>();
    const auto [x, y, z] = own.size;
    if (processor == Processor::Cpu)
        own.raysPerNode =
            std::clamp<qint64>(roundUp<qint64>(2'000'000 / (qint64{x} * y * z) + 1, 32), 1, own.raysPerNode);
    const Quantities run = medianRun(settings);
    const double rate = run.number("rays") / run.number("seconds");
    const double literal = literalRaysPerSecond(settings, processor);
    const QString mesh = countText(std::llround(run.number("cells"))) + " cells, ";
    benchmark.measurements.insert(
        benchmark.measurements.end(),
        {{mesh + (processor == Processor::Cuda ? "literal, one launch a node" : "literal, serial"),
          literal / 1e6, "Mray/s", 1},
         {mesh + countText(own.raysPerNode) + " rays a node", rate / 1e6, "Mray/s", rate / literal},
         {mesh + "lost", run.number("lost_rays"), "rays"}});
}

/// As the window's engine makes it: a frame, and then more rays for as long as a part of the frame is dark.
double secondsToPicture(Session& session, Frame& frame) {
    const Stopwatch watch;
    for (;;) {
        session.fill({.pixels = {1024, 1024}, .drawsSpace = true}, frame);
        if (!frame.heatmap.legend.remark.contains(remarkOnUnknown(false)))
            return watch.seconds();
        session.advance({1, 0.05});
    }
}

void measureFirstPicture(Settings settings, Benchmark& benchmark) {
    settings.as<RaySettings>().raysPerNode =
        rays::sequencesPerEmitter * greyGasCount(settings.as<RaySettings>().gas);
    const Stopwatch opening;
    Session session(settings);
    const double open = opening.seconds();
    Frame frame;
    const double slice = secondsToPicture(session, frame);

    setValue(settings, "view", "walls");
    session.apply(settings);
    session.reset();
    const double walls = secondsToPicture(session, frame);

    // The round may take minutes, so its time is forecast from that of its start.
    session.advance({1, 2});
    const double round = session.simulation().seconds() / session.simulation().progress();
    const QString mesh =
        countText(std::ssize(std::any_cast<RayDetail&>(frame.detail).geometry->mesh.cells)) + " cells, ";
    benchmark.measurements.insert(benchmark.measurements.end(),
                                  {{mesh + "opening", open, "s"},
                                   {mesh + "then the first round", round, "s", 1},
                                   {mesh + "or the first slice", slice, "s", slice / round},
                                   {mesh + "or the first 3D view", walls, "s", walls / round}});
}

QString rayConditions(const Settings& settings) {
    return QString("absorption %1, temperature %2, emissivity %3, %4 precision, block %5")
        .arg(valueText(settings, "absorption"), valueText(settings, "temperature"),
             valueText(settings, "emissivity"), valueText(settings, "precision"),
             valueText(settings, "block"));
}

} // namespace

Benchmark benchRays(const Settings& settings) {
    const Processor processor = chooseProcessor(settings.device);
    Benchmark benchmark{"rays", describeProcessor(settings), rayConditions(settings), "literal"};
    measureMesh(settings, processor, benchmark);
    if (settings.as<RaySettings>().mesh.isEmpty()) {
        Settings finer = settings;
        auto& [x, y, z] = finer.as<RaySettings>().size;
        for (int* side : {&x, &y, &z})
            *side = 2 * *side + 2;
        measureMesh(finer, processor, benchmark);
    }
    return benchmark;
}

Benchmark benchFirstPicture(const Settings& settings) {
    Benchmark benchmark{"first-picture", describeProcessor(settings), rayConditions(settings), "first round"};
    const bool builtIn = settings.as<RaySettings>().mesh.isEmpty();
    for (int divisor = builtIn ? 4 : 1; divisor > 0; divisor /= 2) {
        Settings coarser = settings;
        auto& [x, y, z] = coarser.as<RaySettings>().size;
        for (int* side : {&x, &y, &z})
            *side = std::max(*side / divisor, std::min(*side, 7));
        measureFirstPicture(coarser, benchmark);
    }
    return benchmark;
}

Benchmark benchSampling(const Settings& settings) {
    Benchmark benchmark{"sampling", describeProcessor(settings), rayConditions(settings), "plain"};
    std::optional<Quantities> plain;
    for (const auto& [sampling, divisor] : {std::pair{"plain", 1}, {"lattice", 1}, {"lattice", 4}}) {
        Settings varied = settings;
        setValue(varied, "sampling", sampling);
        qint64& rays = varied.as<RaySettings>().raysPerNode;
        rays = divideUp<qint64>(rays, divisor);
        const Quantities last = medianRun(varied);
        plain = plain.value_or(last);
        const auto row = [&](const QString& what, const char* key, double factor, const char* unit) {
            return Measurement{
                QString("%1, %2 rays a node, %3").arg(valueText(varied, "sampling"), countText(rays), what),
                factor * last.number(key), unit, last.number(key) / plain->number(key)};
        };
        benchmark.measurements.push_back(row("error of G", "error", 1, "W/m²"));
        benchmark.measurements.push_back(row("time", "seconds", 1e3, "ms"));
    }
    return benchmark;
}

} // namespace warpfield
