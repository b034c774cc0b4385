#include "engine/simulations/kernel/kernel_type.h"

#include "engine/simulations/kernel/bindings.h"
#include "engine/simulations/kernel/kernel_run.h"
#include "engine/simulations/kernel/parameter_rows.h"

namespace warpfield {
namespace {

void adaptCommonRows(SimulationType& type) {
    for (const char* key : {"precision", "isolines", "mistake"})
        type.row(key).matters = never;
    type.row("precision").obstacle = [](const Settings&, const QString& option) {
        return option == "single" ? QString()
                                  : "a kernel's precision is in its code and in the types of its arguments";
    };

    // A user's kernel may give another answer with another block, or on another device.
    type.row("device").effect = Effect::Restart;
    Parameter& block = type.row("block");
    block.effect = Effect::Restart;
    block.value = workshop::solidBlock(block.value.options);
    block.help = "Threads in a block, such as 256, 32x8 or 8x8x4.";

    Parameter& launch = type.row("launch");
    launch.matters = workshop::repeatsLaunch;
    launch.meaning = [onGpu = launch.meaning](const Settings& settings, Processor processor) {
        return processor == Processor::Cuda ? onGpu(settings, processor)
                                            : "No GPU: the simulator treats all modes alike.";
    };
}

LabPresets kernelLab(const Settings& settings) {
    const bool plane = settings.as<KernelSettings>().size.y > 1;
    LabPresets presets{.speedKeys = words("size block launch"),
                       .speedDependsOnScene = true,
                       .raceKey = workshop::repeatsLaunch(settings) ? "launch" : "block",
                       .blockRecording = {},
                       .barName = {"a launch"}};
    if (plane)
        presets.blocks = planeBlocks;
    return presets;
}

} // namespace

SimulationType kernelType() {
    SimulationType type = describeType<KernelSettings, workshop::KernelRun>("kernel", workshop::kernelRows());
    adaptCommonRows(type);
    type.noun = "a kernel";
    type.usesGpu = true;
    const QString ownLoop = "a user's kernel is launched by sync, stream or graph";
    type.missingLaunches = {{Launch::GraphLoop, ownLoop}, {Launch::Cooperative, ownLoop}};
    type.oneStep = "a launch";
    type.endAfter = [](Settings& settings, qint64 steps) {
        auto& own = settings.as<KernelSettings>();
        own.iterations = std::clamp<qint64>(steps, 1, own.iterations);
    };
    type.makeEndless = [](Settings& settings) {
        auto& own = settings.as<KernelSettings>();
        own.iterations = own.repeats() ? countless : 1;
        own.tolerance = 0;
    };
    type.sideEffects = [](const Settings&, Processor processor) {
        return processor == Processor::Cpu ? QStringList(emulatedKernel) : QStringList();
    };
    type.lab = kernelLab;
    return type;
}

} // namespace warpfield
