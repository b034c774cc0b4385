#include "engine/bench/relax_bench.h"

#include "engine/core/devices.h"
#include "engine/core/median_seconds.h"
#include "engine/core/parameters.h"
#include "engine/run/scenes.h"
#include "engine/run/session.h"
#include "engine/simulations/plate/field_data.h"
#include "engine/simulations/plate/problem.h"
#include "kernels/relax/baselines.h"
#include "kernels/relax/solver.h"

namespace warpfield {
namespace {

/// A solver whose free points have been filled with rough values.
class RoughPlate {
public:
    RoughPlate(Settings settings, Size size, relax::Method method = relax::Method::Jacobi)
        : settings_(std::move(settings)), processor_(chooseProcessor(settings_.device)) {
        auto& own = settings_.as<PlateSettings>();
        own.size = size;
        own.solver = method;
        const relax::Plate plate = makePlate(settings_, processor_);
        solver_ = relax::makeSolver(processor_, plate, {own.kernel, settings_.execution()});
        forEachBand(plate, *solver_, RowOrder::Upwards, [&](int first, auto& values) {
            auto value = values.begin();
            for (int j = first; value != values.end(); ++j) {
                const relax::Plate::Row row = plate.row(j);
                for (int i = 0; i < size.x; ++i, ++value)
                    if (row.inks[i] == relax::Ink::Erase)
                        *value = relax::roughValue(i, j);
            }
            solver_->writeRows(first, values);
        });
    }

    double secondsPerSweep(relax::Kernel kernel, int batchSweeps, bool norms) {
        solver_->retune({kernel, settings_.execution()});
        const double perBatch = medianSeconds([&](int batches) {
            double seconds = 0;
            for (int batch = 0; batch < batches; ++batch)
                seconds += solver_->advance(batchSweeps, norms);
            return seconds;
        });
        return perBatch / batchSweeps;
    }

    /// For the kernels that do one sweep a pass, which need no long batch.
    double secondsPerSingleSweep(relax::Kernel kernel) {
        return secondsPerSweep(kernel, processor_ == Processor::Cuda ? 100 : 4, false);
    }

    /// Sweeps alone, in batches long enough that waiting for their end costs nothing.
    double secondsPerBareSweep() {
        return secondsPerSweep(relax::Kernel::Tiled, processor_ == Processor::Cuda ? 960 : 48, false);
    }

private:
    Settings settings_;
    Processor processor_;
    std::unique_ptr<relax::Solver> solver_;
};

double glups(Size size, double secondsPerSweep) {
    return (size.x - 2.0) * (size.y - 2.0) / secondsPerSweep / 1e9;
}

/// What `warpfield run` reports, as the median of five whole runs.
double secondsPerSweepOfRun(const Settings& settings) {
    std::array<double, 5> runs{};
    for (double& seconds : runs) {
        Session session(settings);
        session.runToEnd();
        seconds = session.timing().secondsPerStep;
    }
    std::ranges::sort(runs);
    return runs[runs.size() / 2];
}

/// The first row of the benchmark is its baseline.
void addBesideFirst(Benchmark& benchmark, const QString& name, double rate) {
    const double first = benchmark.measurements.empty() ? rate : benchmark.measurements.front().value;
    benchmark.measurements.push_back({name, rate, "GLUP/s", rate / first});
}

QString conditions(const Settings& settings) {
    return QString("%1 precision, %2-point stencil, block %3, launch %4")
        .arg(valueText(settings, "precision"), valueText(settings, "stencil"), valueText(settings, "block"),
             valueText(settings, "launch"));
}

} // namespace

Benchmark benchRelax(const Settings& settings) {
    const Size size = settings.as<PlateSettings>().size;
    if (size.x != size.y)
        refuse("bench relax takes a square size. bench sizes measures oblong plates too.");
    const Processor processor = chooseProcessor(settings.device);

    RoughPlate plate(settings, size);
    const double simple = plate.secondsPerSingleSweep(relax::Kernel::Simple);
    const double shared = plate.secondsPerSingleSweep(relax::Kernel::Shared);
    const double tiled =
        plate.secondsPerSweep(relax::Kernel::Tiled, settings.as<PlateSettings>().reportEvery, true);
    const double bare = plate.secondsPerBareSweep();
    plate = RoughPlate(settings, {3, 3}); // Frees the fields before the baselines take theirs.

    const relax::Baselines baselines =
        relax::makeBaselines(processor, size.x, settings.precision, settings.threads);
    const double copy = medianSeconds(baselines.copy);
    const double literal = medianSeconds(baselines.literal);

    const auto row = [&](const QString& name, double seconds) {
        return Measurement{name, glups(size, seconds), "GLUP/s", literal / seconds};
    };
    return {
        "relax",
        describeProcessor(settings),
        QString("%1 x %1, %2").arg(size.x).arg(conditions(settings)),
        "literal",
        {row("copy ceiling", copy),
         row(processor == Processor::Cuda ? "literal port" : "literal serial loop", literal),
         row("simple, no norms", simple),
         row(QString("tiled, norms every %1 sweeps").arg(settings.as<PlateSettings>().reportEvery), tiled),
         row("tiled, no norms", bare),
         {"tiled, no norms, time a sweep", bare * 1e6, "µs"},
         row("shared, no norms", shared)}};
}

Benchmark benchRuns(const Settings& settings) {
    Benchmark benchmark{"runs", describeProcessor(settings),
                        QString("size %1, %2").arg(valueText(settings, "size"), conditions(settings)),
                        "Jacobi, no norms"};
    const Size size = settings.as<PlateSettings>().size;
    const auto add = [&](const QString& name, double secondsPerSweep) {
        addBesideFirst(benchmark, name, glups(size, secondsPerSweep));
    };
    {
        RoughPlate plate(settings, size);
        add("Jacobi, no norms", plate.secondsPerBareSweep());
        for (const int sweeps : {100, 10})
            add(QString("Jacobi, norms every %1 sweeps").arg(sweeps),
                plate.secondsPerSweep(relax::Kernel::Tiled, sweeps, true));
    }
    add("run laplace", secondsPerSweepOfRun(changed(settings, "iterations=100 report-every=10")));

    const auto addBothKernels = [&](const QString& name, RoughPlate plate) {
        add(name + ", simple", plate.secondsPerSingleSweep(relax::Kernel::Simple));
        add(name + ", tiled", plate.secondsPerBareSweep());
    };
    addBothKernels("a source that varies", {changed(settings, "source=sin(37*x)*cos(41*y)"), size});
    addBothKernels("SOR", {settings, size, relax::Method::Sor});
    return benchmark;
}

Benchmark benchSizes(const Settings& settings) {
    Benchmark benchmark{"sizes", describeProcessor(settings), "tiled, no norms, " + conditions(settings),
                        "round size"};
    for (int side = 64; side <= settings.as<PlateSettings>().size.x; side *= 2) {
        double round = 0;
        for (const Size size : {Size{side, side}, Size{side - 1, side - 1}, Size{side + 1, side + 1},
                                Size{side * 3 / 2 + 1, side * 2 / 3}, Size{side * 2 / 3, side * 3 / 2 + 1}}) {
            const double rate = glups(size, RoughPlate(settings, size).secondsPerBareSweep());
            round = round > 0 ? round : rate;
            benchmark.measurements.push_back(
                {QString("%1x%2").arg(size.x).arg(size.y), rate, "GLUP/s", rate / round});
        }
    }
    return benchmark;
}

Benchmark benchDrawn(const Settings& settings) {
    Benchmark benchmark{
        "drawn", describeProcessor(settings),
        QString("tiled Jacobi, no norms, size %1, %2").arg(valueText(settings, "size"), conditions(settings)),
        "plain plate"};
    const Size size = settings.as<PlateSettings>().size;
    const auto add = [&](const QString& name, const Settings& problem) {
        addBesideFirst(benchmark, name, glups(size, RoughPlate(problem, size).secondsPerBareSweep()));
    };
    add("plain plate", settings);
    for (const QString& name : sceneNames()) {
        const Settings scene = loadScene(name);
        if (!offers(scene, "shapes") || valueText(scene, "shapes") == "none" ||
            isGeneralPlate(scene.as<PlateSettings>()))
            continue;
        Settings problem = settings;
        for (const Parameter& row : parameters(settings))
            if (row.effect == Effect::Reshape && row.key != "exact")
                row.value.parse(problem, row.value.format(scene));

        add(name, problem);
    }
    return benchmark;
}

} // namespace warpfield
