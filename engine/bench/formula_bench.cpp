#include "engine/bench/formula_bench.h"

#include "engine/core/devices.h"
#include "engine/core/median_seconds.h"
#include "engine/core/parameters.h"
#include "engine/run/scenes.h"
#include "engine/simulations/enclosure/gas/gas_model.h"
#include "engine/simulations/plate/settings.h"
#include "engine/simulations/plate/tabulate.h"

namespace warpfield {
namespace {

using Tabulating = std::function<void(const cpu::ParallelLoop&)>;

double millisecondsOn(int threads, const Tabulating& work) {
    const cpu::ParallelLoop loop(threads);
    return 1e3 * medianSecondsOfCall([&] { work(loop); });
}

Tabulating gasOf(const Settings& scene) {
    const auto& own = scene.as<RaySettings>();
    return [own, geometry = makeGeometry(own, {})](const cpu::ParallelLoop& loop) {
        rays::Enclosure enclosure(geometry->mesh);
        GasModel(own, *geometry, loop).fill({&enclosure, 1}, loop);
    };
}

} // namespace

Settings plateWithFormula() {
    return changed(loadScene("plate"), "size=2049 source=sin(9*x*y)*exp(-x^2-y^2)");
}

Benchmark benchFormulas(const Settings& settings) {
    const auto& own = settings.as<PlateSettings>();
    const relax::Plate plate{.nx = own.size.x, .ny = own.size.y};
    Benchmark benchmark{
        "formulas", describeProcessor(Processor::Cpu, settings.threads),
        QString("%1 × %2 points with the source %3").arg(plate.nx).arg(plate.ny).arg(own.source), "one core"};
    const auto add = [&](const QString& name, const Tabulating& work) {
        const double alone = millisecondsOn(1, work);
        const double together = millisecondsOn(settings.threads, work);
        benchmark.measurements.push_back({name + ", one core", alone, "ms", 1});
        benchmark.measurements.push_back({name, together, "ms", alone / together});
    };
    add("the plate's source",
        [&](const cpu::ParallelLoop& loop) { tabulate(own.source, plate, Needed::Everywhere, loop); });
    add("a flame in 105,456 cells",
        gasOf(changed(loadScene("cube"), "size=27 absorption=0.2+exp(-9*((x-.5)^2+(y-.5)^2)) "
                                         "temperature=900+800*exp(-9*((x-.5)^2+(y-.5)^2+z^2))")));
    add("a burner's outline in 384 cells",
        gasOf(changed(loadScene("cube"), "size=5 equilibrium=on "
                                         "heat-release=(x-.5)^2+(y-.5)^2+(z-.5)^2<0.0225?1e6:0")));
    return benchmark;
}

} // namespace warpfield
