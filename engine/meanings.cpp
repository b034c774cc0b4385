#include "engine/meanings.h"

namespace warpfield {

QString blockMeaning(const Settings& settings, Processor processor) {
    const Block block = settings.block;
    const bool simple = settings.kernel == relax::Kernel::Simple;
    if (processor == Processor::Cpu)
        return simple ? QString("CPU: emulates blocks of %1 × %2 threads").arg(block.x).arg(block.y)
                      : QString("CPU: strips up to %1 columns wide")
                            .arg(relax::cpuStripColumns(block, settings.precision));
    const int warps = divideUp(block.threads(), warpLanes);
    return simple ? QString("GPU: %1 × %2 threads, one a point").arg(block.x).arg(block.y)
                  : QString("GPU: %1 %2 a tile").arg(warps).arg(warps == 1 ? "warp takes" : "warps share");
}

QString launchMeaning(const Settings& settings, Processor processor) {
    const bool cpu = processor == Processor::Cpu;
    switch (settings.launch) {
    case Launch::Sync: return QString(cpu ? "CPU" : "GPU") + ": waits for norms after every sweep";
    case Launch::Stream: return cpu ? "CPU: runs its passes back to back" : "GPU: queues its launches back to back";
    case Launch::Graph: return cpu ? "CPU: replays a oneTBB flow graph"
                                   : "GPU: replays a captured CUDA graph";
    }
    return {};
}

QString kernelMeaning(const Settings& settings, Processor /*processor*/) {
    return settings.kernel == relax::Kernel::Simple ? "One sweep for each pass over memory"
                                                    : "Many sweeps for each pass over memory";
}

} // namespace warpfield
