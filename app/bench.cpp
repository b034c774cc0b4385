#include "app/command_line.h"
#include "app/commands.h"
#include "engine/bench/relax_bench.h"
#include "engine/devices.h"
#include "engine/output_file.h"
#include "engine/scenes.h"
#include "engine/text.h"
#include "ui/window_bench.h"

#include <map>

namespace warpfield {
namespace {

/// The laplace scene without an end, and with norms every 100 sweeps.
Settings endlessPlate() {
    Settings settings = loadScene("laplace");
    settings.iterations = 1'000'000'000'000;
    settings.tolerance = 0;
    settings.reportEvery = 100;
    return settings;
}

struct Recipe {
    Settings (*defaults)();
    Benchmark (*measure)(const Settings&);
};

} // namespace

void benchCommand(const QStringList& arguments) {
    const CommandLine line(arguments, {flag::json, flag::csv}, CommandLine::Takes::SettingsToo, 100);
    const std::map<QString, Recipe> recipes{
        {"relax", {endlessPlate, benchRelax}},
        {"sizes", {endlessPlate, benchSizes}},
        {"window", {endlessPlate, benchWindow}},
    };

    const QStringList names = line.words().empty() ? QStringList{"relax"} : line.words();
    std::vector<Settings> settings;
    for (const QString& name : names) {
        if (!recipes.contains(name))
            refuse(QString("There is no benchmark \"%1\". The benchmarks are %2.")
                       .arg(name, QMap(recipes).keys().join(", ")));
        settings.push_back(line.over(recipes.at(name).defaults()));
    }
    std::optional<OutputFile> csv;
    if (line.has(flag::csv))
        csv.emplace(line.values(flag::csv).back(), QStringList{"csv"});
    const auto qt = names.contains("window") ? startQt(Screen::Needed) : nullptr;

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
        writeCsv(results, csv->device());
        csv->commit();
    }
}

} // namespace warpfield
