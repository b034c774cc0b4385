#include "engine/core/common_rows.h"

#include "engine/core/devices.h"
#include "engine/core/meanings.h"
#include "engine/core/simulation_type.h"
#include "kernels/cpu/host.h"
#include "kernels/cuda/gpu.h"

namespace warpfield {
namespace {

QStringList threadStops() {
    QStringList stops;
    for (int threads = 1; threads < cpu::host().cores; threads *= 2)
        stops << QString::number(threads);
    return stops << "all";
}

Binding blockShape(const QStringList& stops) {
    return {
        Editor::Slider,
        "N|XxY",
        stops,
        [](Settings& settings, const QString& text) {
            const QStringList sides = splitDimensions(text);
            if (sides.size() > 2)
                refuse(
                    QString("\"%1\" has %2 sides, but a block has one or two").arg(text).arg(sides.size()));
            constexpr qint64 huge = 1'000'000'000;
            const qint64 x = parseWhole(sides.front(), 1, huge);
            const qint64 y = sides.size() == 2 ? parseWhole(sides.back(), 1, huge) : 1;
            if (x * y > maxBlockThreads)
                refuse(QString("%1 threads break CUDA's limit of %2 threads per block")
                           .arg(x * y)
                           .arg(maxBlockThreads));
            settings.block = {static_cast<int>(x), static_cast<int>(y)};
        },
        [](const Settings& settings) {
            const auto [x, y] = settings.block;
            return y == 1 ? QString::number(x) : QString("%1x%2").arg(x).arg(y);
        },
        [](const Settings& settings) { return settings.block.threads(); }};
}

Binding titleText() {
    return {.editor = Editor::None,
            .syntax = "TEXT",
            .parse = [](Settings& settings, const QString& text) { settings.title = text; },
            .format = [](const Settings& settings) { return settings.title; }};
}

Binding colourRange() {
    const auto parse = [](Settings& settings, const QString& text) {
        if (text.trimmed().toLower() == "auto")
            return settings.range.reset();
        const std::vector<double> ends = parsePoint(text);
        if (ends.size() != 2)
            refuse(QString("\"%1\" is not two numbers, as in 300,301 or 0,5;1,5").arg(text));
        const double size = std::max(std::abs(ends[0]), std::abs(ends[1]));
        if (ends[0] >= ends[1])
            refuse("the low end comes first, and must be below the high one");
        if (size > 1e30 || ends[1] - ends[0] < std::max(1e-6 * size, 1e-30))
            refuse("colours cannot tell ends apart that differ by less than a millionth, or lie beyond 1e30");
        settings.range = {ends[0], ends[1]};
    };
    const auto format = [](const Settings& settings) {
        return settings.range ? coordinatesText({settings.range->first, settings.range->second}, ",")
                              : "auto";
    };
    return {.editor = Editor::None, .syntax = "LOW,HIGH|auto", .parse = parse, .format = format};
}

QString modeObstacle(const Settings& settings) {
    if (!needsGpu(settings.launch))
        return {};
    if (const auto missing = settings.type->missingLaunches.find(settings.launch);
        missing != settings.type->missingLaunches.end())
        return missing->second;
    if (settings.device == Device::Cpu)
        return "it needs a GPU, and the device is cpu";
    return gpuObstacle().isEmpty() ? QString() : "it needs a GPU, and " + gpuObstacle();
}

QString mistakeObstacle(const Settings& settings) {
    if (settings.mistake == Mistake::None || settings.type->mistakes.contains(settings.mistake))
        return {};
    switch (settings.mistake) {
    case Mistake::BlockBarrier: return "only a plate and three-steps need a barrier";
    case Mistake::NoGuard:
        return "only a plate, tiny-kernels and nested-struct have padding to catch the stray writes";
    default: return "it is a mistake of the ray scenes";
    }
}

QString deviceObstacle(const Settings& settings, const QString& option) {
    if (option != "cuda")
        return {};
    return settings.type->usesGpu ? gpuObstacle() : "this kind of scene has no GPU code";
}

/// Judges an option by the settings as they would be with it.
auto obstacleWith(const char* key, QString (*obstacle)(const Settings&)) {
    return [=](Settings settings, const QString& option) {
        setValue(settings, key, option);
        const QString own = obstacle(settings);
        // Another setting may be what is at fault, and the usual options are never the cause.
        const bool usual =
            option == "none" || (settings.launch != Launch::Cooperative && key == QString("launch"));
        return own.isEmpty() && !usual && settings.type->obstacle ? settings.type->obstacle(settings) : own;
    };
}

} // namespace

std::vector<Parameter> commonRows() {
    return {
        {.key = "precision",
         .label = "Precision",
         .value =
             choice(&Settings::precision, {{"single", Precision::Single}, {"double", Precision::Double}}),
         .group = Group::Method,
         .help = "32-bit or 64-bit arithmetic.",
         .meaning =
             [](const Settings&, Processor processor) {
                 return processor == Processor::Cuda ? precisionMeaning(cuda::card()) : QString();
             }},
        {.key = "block",
         .label = "Block size",
         .value = blockShape(words("32 64 128 256 512 1024")),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "Threads in a block, such as 128 or 32x8. On the CPU it sets the size of a task."},
        {.key = "launch",
         .label = "Launch mode",
         .value = choice(&Settings::launch, {{"sync", Launch::Sync},
                                             {"stream", Launch::Stream},
                                             {"graph", Launch::Graph},
                                             {"graph-loop", Launch::GraphLoop},
                                             {"cooperative", Launch::Cooperative}}),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "How work reaches the processor. The answer is the same in every mode.",
         .meaning = launchMeaning("after every launch"),
         .obstacle = obstacleWith("launch", modeObstacle)},
        {.key = "device",
         .label = "Device",
         .value = choice(&Settings::device,
                         {{"auto", Device::Auto}, {"cpu", Device::Cpu}, {"cuda", Device::Cuda}}),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "Where to compute. auto takes an NVIDIA GPU if there is one.",
         .obstacle = deviceObstacle,
         .saved = never},
        {.key = "threads",
         .label = "CPU threads",
         .value = withZeroAs("all", whole(&Settings::threads, 0, 4096, threadStops())),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .folded = true,
         .help = "The most threads that the CPU back end uses. It never takes more than one per core.",
         .saved = never},
        {.key = "mistake",
         .label = "Break it",
         .value = choice(&Settings::mistake, {{"none", Mistake::None},
                                              {"block-barrier", Mistake::BlockBarrier},
                                              {"no-guard", Mistake::NoGuard},
                                              {"no-atomics", Mistake::NoAtomics},
                                              {"single-tallies", Mistake::SingleTallies},
                                              {"one-seed", Mistake::OneSeed},
                                              {"launch-per-node", Mistake::LaunchPerNode}}),
         .group = Group::Execution,
         .folded = true,
         .help = "Make a classic mistake on purpose, to see what it does. Results are marked as broken.",
         .obstacle = obstacleWith("mistake", mistakeObstacle)},
        {.key = "colours",
         .label = "Colours",
         .value = choice(&Settings::colours, {{"inferno", ColourMap::Inferno},
                                              {"viridis", ColourMap::Viridis},
                                              {"cividis", ColourMap::Cividis},
                                              {"grey", ColourMap::Grey}}),
         .effect = Effect::View,
         .group = Group::View,
         .help = "The colour map of pictures."},
        {.key = "isolines",
         .label = "Isolines",
         .value = onOff(&Settings::isolines),
         .effect = Effect::View,
         .group = Group::View,
         .help = "Draw lines of equal value."},
        {.key = "range",
         .label = "Colour range",
         .value = colourRange(),
         .effect = Effect::View,
         .group = Group::View,
         .help = "The ends of the colour bar, in its own unit. auto follows the field."},
        {.key = "title",
         .label = "Title",
         .value = titleText(),
         .effect = Effect::View,
         .group = Group::View,
         .help = "The title of figures and of the hand-in page.",
         .saved = never, // It stands at the head of the file.
         .isWork = true},
        {.key = "pace",
         .label = "Pace",
         .value =
             withZeroAs("max", number(&Settings::pace, 0, 1e12,
                                      words("1 2 5 10 20 50 100 200 500 1000 2000 5000 20000 100000 max"))),
         .effect = Effect::View,
         .group = Group::Window,
         .help = "The limit on steps per second in the window. A headless run always goes at full speed."},
        {.key = "theme",
         .label = "Theme",
         .value = choice(&Settings::theme, {{"dark", Theme::Dark}, {"light", Theme::Light}}),
         .effect = Effect::View,
         .group = Group::Window,
         .help = "The window's colours. Exported pictures are always on white.",
         .saved = never},
        {.key = "opengl",
         .label = "OpenGL",
         .value =
             choice(&Settings::openGl, {{"auto", OpenGl::Auto}, {"on", OpenGl::On}, {"off", OpenGl::Off}}),
         .effect = Effect::None,
         .group = Group::Window,
         .help =
             "Whether the window opens with OpenGL. auto avoids software OpenGL if the CPU has to compute.",
         .saved = never},
    };
}

} // namespace warpfield
