#include "engine/bench/step_bench.h"

#include "engine/core/devices.h"
#include "engine/run/replay.h"
#include "engine/run/scenes.h"
#include "engine/simulations/plate/grid.h"

#include <QFile>

#include <malloc.h>

namespace warpfield {
namespace {

/// The first steps are of another scheme, and short.
constexpr qint64 warmUpSteps = 20;

/// The most main memory that this process has held at once, as Linux counts it.
double peakBytes() {
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly))
        throw RunError("Cannot read how much memory is in use.");
    return 1024 * QString(status.readAll()).section("VmHWM:", 1).section("kB", 0, 0).toDouble();
}

/// Gives freed memory back, and makes what is left the peak. See clear_refs in proc(5).
bool resetPeak() {
    malloc_trim(0);
    QFile control("/proc/self/clear_refs");
    return control.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && control.write("5") == 1;
}

/// So that the code and the threads are not counted as the memory of the points.
void runSmallTwin(const Settings& settings) {
    Session small(changed(settings, "size=33"));
    runUntil(small, 2, [] {});
}

} // namespace

Settings threeMaterials() {
    Settings settings = changed(loadScene("conduction"), "size=257 extent=0.1x0.1 material=steel initial=20 "
                                                         "duration=1e6 iterations=1e12 pace=max");
    setValue(settings, "bottom", "60 + 40 * sin(t / 10)");
    setValue(settings, "top", "convection=25 ambient=20");
    setValue(settings, "shapes",
             "material=copper rectangle filled 0.02,0 0.035,0.08; "
             "material=glass circle filled radius=0.02 0.065,0.04");
    return settings;
}

Benchmark benchSteps(const Settings& settings) {
    constexpr double leastSeconds = 3;
    constexpr qint64 leastSteps = 40;
    runSmallTwin(settings);
    const bool seesPeak = resetPeak();
    const double before = peakBytes();
    Session session(settings);
    const Simulation& simulation = session.simulation();
    if (!simulation.followsTime())
        refuse("Only a run in time has steps to time. Give it a duration.");
    runUntil(session, warmUpSteps, [] {});

    const Stopwatch watch;
    qint64 steps = 0;
    while (!simulation.finished() && (watch.seconds() < leastSeconds || steps < leastSteps))
        steps += session.advance({unlimitedSteps, 0.25});
    const double seconds = watch.seconds();
    if (steps == 0 || isFailure(simulation.ending()))
        refuse("The steps cannot be timed. " + simulation.outcome());

    const PlateGrid grid = gridOf(settings.as<PlateSettings>());
    Benchmark benchmark{"steps", describeProcessor(session.processor(), settings.threads),
                        QString("%1 × %2 points, %3 scheme, time step %4")
                            .arg(grid.nx)
                            .arg(grid.ny)
                            .arg(valueText(settings, "scheme"), valueText(settings, "time-step"))};
    benchmark.measurements.push_back({"steps", static_cast<double>(steps) / seconds, "a second"});
    if (session.processor() != Processor::Cpu)
        benchmark.conditions += "; memory is measured only on the CPU";
    else if (!seesPeak)
        benchmark.conditions += "; this system cannot reset the peak of memory";
    else
        benchmark.measurements.push_back(
            {"peak memory", (peakBytes() - before) / grid.points(), "bytes a point"});
    return benchmark;
}

} // namespace warpfield
