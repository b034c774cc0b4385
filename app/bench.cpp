#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/progress_bar.h"
#include "app/screen.h"
#include "engine/bench/formula_bench.h"
#include "engine/bench/kernel_bench.h"
#include "engine/bench/launch_bench.h"
#include "engine/bench/marking_bench.h"
#include "engine/bench/ray_bench.h"
#include "engine/bench/relax_bench.h"
#include "engine/bench/solve_bench.h"
#include "engine/bench/step_bench.h"
#include "engine/bench/stroke_bench.h"
#include "engine/core/devices.h"
#include "engine/core/text.h"
#include "engine/formats/output_file.h"
#include "engine/run/scenes.h"
#include "engine/teaching/lab/presets.h"
#include "engine/teaching/lab/recording.h"
#include "ui/enclosure/space_bench.h"
#include "ui/plate/window_bench.h"

#include <map>

namespace warpfield {
namespace {

/// The laplace scene without an end, and with norms every 100 sweeps.
Settings endlessPlate() {
    return changed(loadScene("laplace"), "iterations=1e12 tolerance=0 report-every=100");
}

/// A cube between black walls, with 105,456 cells.
Settings blackCube() {
    return changed(loadScene("cube"), "size=27 emissivity=1");
}

/// The same with a gas that differs from cell to cell.
Settings varyingCube() {
    return changed(blackCube(), "absorption=0.5+x temperature=800+400*y*z");
}

/// With 8 million cells, and grey walls, between which a ray crosses about a thousand.
Settings largeGreyCube() {
    return changed(varyingCube(), "size=112 emissivity=0.5");
}

Settings smallBlackCube() {
    return changed(blackCube(), "size=11");
}

/// The same without an end, and with walls, a slice and ray paths in the 3D view.
Settings endlessCubeInSpace() {
    return changed(varyingCube(), "size=11 rays=1e9 pace=max view=walls cut=incident");
}

struct Recipe {
    Settings (*defaults)();
    Benchmark (*measure)(const Settings&);
    const char* onGpu = ""; ///< Changes to the defaults.

    [[nodiscard]] Settings settingsFor(const CommandLine& line) const {
        const bool usesGpu = chooseProcessor(line.over(defaults()).device) == Processor::Cuda;
        return line.over(changed(defaults(), usesGpu ? onGpu : ""));
    }
};

/// Prints what resources/recordings/gpu.json holds, measured afresh.
void record(const QStringList& arguments) {
    if (arguments.size() > 1)
        refuse("bench record takes no other benchmark and no flags.");
    const ProgressBar bar;
    print(makeRecording(bar.progress()));
}

} // namespace

void benchCommand(const QStringList& arguments) {
    const CommandLine line(arguments, {flag::json, flag::csv}, CommandLine::Takes::SettingsToo, 100);
    if (line.words().contains("record"))
        return record(arguments);
    const std::map<QString, Recipe> recipes{
        {"relax", {endlessPlate, benchRelax}},
        {"runs", {endlessPlate, benchRuns}},
        {"rays", {varyingCube, benchRays}},
        {"first-picture", {largeGreyCube, benchFirstPicture}},
        {"sampling", {smallBlackCube, benchSampling}},
        {"sizes", {endlessPlate, benchSizes}},
        {"window", {endlessPlate, benchWindow}},
        {"launch", {launchBoundPlate, benchLaunch}},
        {"blocks", {memoryBoundPlate, benchBlocks}},
        {"drawn", {endlessPlate, benchDrawn}},
        {"solve", {plateToSolve, benchSolve}},
        {"formulas", {plateWithFormula, benchFormulas}},
        {"stroke", {largeHeatSink, benchStroke}},
        {"kernel", {simulatedJacobi, benchKernel}},
        {"mark", {markedExercise, benchMarking}},
        {"steps", {threeMaterials, benchSteps, "size=1025"}},
        {"window-3d", {endlessCubeInSpace, benchSpaceView, "size=56"}},
        {"window-steps", {threeMaterials, benchWindow, "size=1025"}},
    };

    const QStringList names = line.words().empty() ? QStringList{"relax", "rays"} : line.words();
    std::vector<Settings> settings;
    for (const QString& name : names) {
        if (!recipes.contains(name))
            refuse(QString("There is no benchmark \"%1\". The benchmarks are %2, and record.")
                       .arg(name, QMap(recipes).keys().join(", ")));
        settings.push_back(recipes.at(name).settingsFor(line));
    }
    std::optional<OutputFile> csv;
    if (line.has(flag::csv))
        csv.emplace(line.values(flag::csv).back(), QStringList{"csv"});
    const auto qt = !names.filter("window").empty() ? startQt(Screen::Needed) : nullptr;

    note(fallbackNotice(settings.front().device));
    std::vector<Benchmark> results;
    for (const QString& name : names) {
        results.push_back(recipes.at(name).measure(settings[results.size()]));
        if (!line.has(flag::json))
            print(toTable(results.back()) + '\n');
    }
    if (line.has(flag::json))
        print(toJson(results));
    if (csv) {
        CsvWriter writer = csv->csv();
        writeCsv(results, writer);
        csv->commit();
    }
}

} // namespace warpfield
