// The settings that every scene has.
#include "engine/parameter_rows.h"

#include "engine/devices.h"
#include "engine/meanings.h"
#include "kernels/cpu/host.h"

namespace warpfield {
namespace {

QStringList threadStops() {
    QStringList stops;
    for (int threads = 1; threads < cpu::host().cores; threads *= 2)
        stops << QString::number(threads);
    return stops << "all";
}

} // namespace

std::vector<Parameter> commonRows() {
    return {
        {.key = "precision",
         .label = "Precision",
         .value =
             choice(&Settings::precision, {{"single", Precision::Single}, {"double", Precision::Double}}),
         .group = Group::Method,
         .help = "32-bit or 64-bit arithmetic."},
        {.key = "block",
         .label = "Block size",
         .value = blockShape(words("32 64 128 256 512 1024")),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "Threads in a block, such as 128 or 32x8. On the CPU it sets the size of a task.",
         .meaning = blockMeaning},
        {.key = "launch",
         .label = "Launch mode",
         .value = choice(&Settings::launch,
                         {{"sync", Launch::Sync}, {"stream", Launch::Stream}, {"graph", Launch::Graph}}),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "How work reaches the processor. The answer is the same in every mode.",
         .meaning = launchMeaning},
        {.key = "device",
         .label = "Device",
         .value = choice(&Settings::device,
                         {{"auto", Device::Auto}, {"cpu", Device::Cpu}, {"cuda", Device::Cuda}}),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "Where to compute. auto takes an NVIDIA GPU if there is one.",
         .obstacle = [](const Settings&,
                        const QString& option) { return option == "cuda" ? gpuObstacle() : QString(); }},
        {.key = "threads",
         .label = "CPU threads",
         .value = withZeroAs("all", whole(&Settings::threads, 0, 4096, threadStops())),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .folded = true,
         .help = "The most threads that the CPU back end uses. It never takes more than one a core."},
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
         .help = "Draw lines of equal value.",
         .matters = [](const Settings& settings) { return settings.rayView != RayView::Walls; }},
        {.key = "pace",
         .label = "Pace",
         .value =
             withZeroAs("max", number(&Settings::pace, 0, 1e12,
                                      words("1 2 5 10 20 50 100 200 500 1000 2000 5000 20000 100000 max"))),
         .effect = Effect::View,
         .group = Group::Window,
         .help = "The most steps a second in the window. A headless run always goes at full speed."},
        {.key = "theme",
         .label = "Theme",
         .value = choice(&Settings::theme, {{"dark", Theme::Dark}, {"light", Theme::Light}}),
         .effect = Effect::View,
         .group = Group::Window,
         .help = "The window's colours. Exported pictures are always on white."},
        {.key = "opengl",
         .label = "OpenGL",
         .value =
             choice(&Settings::openGl, {{"auto", OpenGl::Auto}, {"on", OpenGl::On}, {"off", OpenGl::Off}}),
         .effect = Effect::None,
         .group = Group::Window,
         .help =
             "Whether the window opens with OpenGL. auto avoids software OpenGL if the CPU has to compute."},
    };
}

} // namespace warpfield
