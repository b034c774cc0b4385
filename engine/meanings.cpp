#include "engine/meanings.h"

#include "engine/parameters.h"
#include "kernels/relax/solver.h"

namespace warpfield {

QString blockMeaning(const Settings& settings, Processor processor) {
    const Block block = settings.block;
    const int warps = divideUp(block.threads(), warpLanes);
    if (settings.kind == Kind::Rays)
        return QString(processor == Processor::Cpu ? "CPU: %1 %2 a task" : "GPU: %1 %2 a block, a warp each")
            .arg(warps)
            .arg(warps == 1 ? "node" : "nodes");
    const bool simple = settings.kernel == relax::Kernel::Simple;
    if (processor == Processor::Cpu)
        return simple ? QString("CPU: emulates blocks of %1 × %2 threads").arg(block.x).arg(block.y)
                      : QString("CPU: strips up to %1 columns wide")
                            .arg(relax::cpuStripColumns(block, settings.precision));
    return simple ? QString("GPU: %1 × %2 threads, one a point").arg(block.x).arg(block.y)
                  : QString("GPU: %1 %2 a tile").arg(warps).arg(warps == 1 ? "warp takes" : "warps share");
}

QString launchMeaning(const Settings& settings, Processor processor) {
    const bool cpu = processor == Processor::Cpu;
    switch (settings.launch) {
    case Launch::Sync:
        return QString(cpu ? "CPU" : "GPU") + (settings.kind == Kind::Rays
                                                   ? ": waits after every round of rays"
                                                   : ": waits for norms after every sweep");
    case Launch::Stream:
        return cpu ? "CPU: runs its passes back to back" : "GPU: queues its launches back to back";
    case Launch::Graph:
        return cpu ? "CPU: replays a oneTBB flow graph" : "GPU: replays a captured CUDA graph";
    case Launch::GraphLoop: return "GPU: a graph that decides when to stop";
    case Launch::Cooperative: return "GPU: one kernel, with grid-wide barriers";
    }
    return {};
}

QString kernelMeaning(const Settings& settings, Processor /*processor*/) {
    return settings.kernel == relax::Kernel::Simple ? "One sweep for each pass over memory"
                                                    : "Many sweeps for each pass over memory";
}

QString describeExecution(const Settings& settings, Processor processor) {
    QStringList parts{processor == Processor::Cuda ? "GPU" : "CPU", valueText(settings, "launch"),
                      "block " + valueText(settings, "block")};
    if (settings.precision == Precision::Double)
        parts << "double";
    if (processor == Processor::Cpu && settings.threads != 0)
        parts << valueText(settings, "threads") + " thr.";
    return parts.join(" · ");
}

} // namespace warpfield
