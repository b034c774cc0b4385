// One row a setting, in the order in which the window and the help show them.
#include "engine/devices.h"
#include "engine/meanings.h"
#include "engine/parameters.h"
#include "kernels/cpu/host.h"

namespace warpfield {
namespace {

constexpr qint64 countless = 1'000'000'000'000'000;

QStringList words(const QString& text) {
    return text.split(' ');
}

QStringList threadStops() {
    QStringList stops;
    for (int threads = 1; threads < cpu::host().cores; threads *= 2)
        stops << QString::number(threads);
    return stops << "all";
}

std::vector<Parameter> makeTable() {
    using namespace relax;
    return {
        {.key = "size",
         .label = "Mesh size",
         .value = plateSize(words("5 11 17 33 65 129 257 513 1025 2048 4096 8192 16384")),
         .only = Kind::Relaxation,
         .help = "Grid points along each side, edges included."},

        {.key = "stencil",
         .label = "Stencil",
         .value = choice(&Settings::stencil, {{"5", Stencil::FivePoint}, {"9", Stencil::NinePoint}}),
         .group = Group::Method,
         .only = Kind::Relaxation,
         .help = "Points in the stencil: the edge neighbours, or the corner neighbours too."},
        {.key = "precision",
         .label = "Precision",
         .value = choice(&Settings::precision, {{"single", Precision::Single}, {"double", Precision::Double}}),
         .group = Group::Method,
         .help = "32-bit or 64-bit arithmetic."},
        {.key = "iterations",
         .label = "Most sweeps",
         .value = whole(&Settings::iterations, 0, countless, words("1 10 100 1000 10000 100000 1000000 10000000")),
         .effect = Effect::Limit,
         .group = Group::Method,
         .only = Kind::Relaxation,
         .folded = true,
         .help = "Stop after this many sweeps at the latest."},
        {.key = "tolerance",
         .label = "Tolerance",
         .value = number(&Settings::tolerance, 0, 1e30, words("0 1e-12 1e-10 1e-8 1e-7 1e-6 1e-5 1e-4 1e-3 1e-2")),
         .effect = Effect::Limit,
         .group = Group::Method,
         .only = Kind::Relaxation,
         .folded = true,
         .help = "Stop once the norm that \"stop\" names is this small. 0 never stops early."},
        {.key = "stop",
         .label = "Stop on",
         .value = choice(&Settings::stop, {{"update", StopOn::Update}, {"residual", StopOn::Residual}}),
         .effect = Effect::Limit,
         .group = Group::Method,
         .only = Kind::Relaxation,
         .folded = true,
         .help = "The norm that is held against the tolerance."},
        {.key = "report-every",
         .label = "Report every",
         .value = whole(&Settings::reportEvery, 1, 1'000'000'000, words("1 10 100 1000 10000")),
         .effect = Effect::Limit,
         .group = Group::Method,
         .only = Kind::Relaxation,
         .folded = true,
         .help = "Sweeps from one record of the norms, and test of convergence, to the next."},

        {.key = "block",
         .label = "Block size",
         .value = blockShape(words("32 64 128 256 512 1024")),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "Threads in a block, such as 128 or 32x8. On the CPU it sets the width of a strip.",
         .meaning = blockMeaning},
        {.key = "launch",
         .label = "Launch mode",
         .value = choice(&Settings::launch,
                         {{"sync", Launch::Sync}, {"stream", Launch::Stream}, {"graph", Launch::Graph}}),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "How work reaches the processor. The answer is the same in every mode.",
         .meaning = launchMeaning},
        {.key = "kernel",
         .label = "Kernel",
         .value = choice(&Settings::kernel, {{"simple", Kernel::Simple}, {"tiled", Kernel::Tiled}}),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .only = Kind::Relaxation,
         .help = "One thread a point, or many sweeps for each pass over memory. Both give the same bits.",
         .meaning = kernelMeaning},
        {.key = "device",
         .label = "Device",
         .value = choice(&Settings::device, {{"auto", Device::Auto}, {"cpu", Device::Cpu}, {"cuda", Device::Cuda}}),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .help = "Where to compute. auto takes an NVIDIA GPU if there is one.",
         .obstacle = [](const QString& option) { return option == "cuda" ? gpuObstacle() : QString(); }},
        {.key = "threads",
         .label = "CPU threads",
         .value = withZeroAs("all", whole(&Settings::threads, 0, 4096, threadStops())),
         .effect = Effect::Tune,
         .group = Group::Execution,
         .folded = true,
         .help = "The most threads that the CPU back end uses. It never takes more than one a core."},

        {.key = "view",
         .label = "Show",
         .value = choice(&Settings::plateView,
                         {{"field", Quantity::Field}, {"update", Quantity::Update}, {"error", Quantity::Error}}),
         .effect = Effect::View,
         .group = Group::View,
         .only = Kind::Relaxation,
         .help = "What pictures show: the field, the change that the next sweep makes, or the error."},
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
         .help = "Draw a line for each tenth of the colour bar."},
        {.key = "pace",
         .label = "Pace",
         .value = withZeroAs("max", number(&Settings::pace, 0, 1e12,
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
         .value = choice(&Settings::openGl, {{"auto", OpenGl::Auto}, {"on", OpenGl::On}, {"off", OpenGl::Off}}),
         .effect = Effect::None,
         .group = Group::Window,
         .help = "Whether the window opens with OpenGL. auto avoids software OpenGL if the CPU has to compute."},
    };
}

} // namespace

std::span<const Parameter> parameters() {
    static const std::vector<Parameter> table = makeTable();
    return table;
}

} // namespace warpfield
