#include "engine/core/devices.h"

#include "engine/core/simulation_type.h"
#include "engine/core/text.h"
#include "kernels/cpu/host.h"
#include "kernels/cuda/gpu.h"
#include "kernels/error.h"

#include <QJsonArray>

namespace warpfield {
namespace {

/// Highway, which chooses the instructions, has names of its own for the kinds of AVX-512.
QString instructionSetName(const cpu::HostInfo& host) {
    return host.simd.starts_with("AVX3") ? "AVX-512" : host.simd.c_str();
}

QString capabilityText(const Card& card) {
    return QString::number(card.capability / 10.0, 'f', 1);
}

} // namespace

bool gpuIsLost() {
    return cuda::lost;
}

QString gpuObstacle() {
    return gpuIsLost() ? "the GPU has failed; start Warpfield again to use it"
                       : QString::fromStdString(cuda::availability().obstacle);
}

Processor chooseProcessor(Device device) {
    if (device == Device::Cpu)
        return Processor::Cpu;
    if (device == Device::Cuda && !cuda::availability().usable())
        refuse("The device cuda cannot be used: " + gpuObstacle() + ".");
    return device == Device::Cuda || gpuObstacle().isEmpty() ? Processor::Cuda : Processor::Cpu;
}

Processor chooseProcessor(const Settings& settings) {
    return settings.type->usesGpu ? chooseProcessor(settings.device) : Processor::Cpu;
}

Settings onCpu(Settings settings) {
    settings.device = Device::Cpu;
    if (needsGpu(settings.launch))
        settings.launch = Launch::Graph;
    return settings;
}

QString cardObstacle(const Settings& settings) {
    return settings.type->cardObstacle(settings, cuda::card());
}

bool isGenuineGpu(Processor processor) {
    return processor == Processor::Cuda && !cuda::card().isPretended;
}

QString fallbackNotice(Device device) {
    return device == Device::Auto && !cuda::availability().usable()
               ? "Running on the CPU: " + gpuObstacle() + "."
               : QString();
}

QString deviceKey(Processor processor) {
    return processor == Processor::Cuda ? "cuda" : "cpu";
}

QString processorName(Processor processor) {
    return processor == Processor::Cuda ? "GPU" : "CPU";
}

QString describeProcessor(Processor processor, int threads) {
    if (processor == Processor::Cuda)
        return QString::fromStdString(cuda::card().name);
    const cpu::HostInfo& host = cpu::host();
    const int used = host.threadsFor(threads);
    return QString("%1, %2 %3, %4")
        .arg(host.name.c_str(), QString::number(used), used == 1 ? "thread" : "threads",
             instructionSetName(host));
}

QString describeProcessor(const Settings& settings) {
    return describeProcessor(chooseProcessor(settings), settings.threads);
}

QJsonObject devicesJson() {
    const cpu::HostInfo& host = cpu::host();
    QJsonArray gpus;
    for (const Card& gpu : cuda::availability().gpus)
        gpus << QJsonObject{{"name", gpu.name.c_str()},
                            {"capability", capabilityText(gpu)},
                            {"multiprocessors", gpu.multiprocessors},
                            {"memory_bytes", gpu.memoryBytes},
                            {"l2_bytes", gpu.cacheBytes},
                            {"block_threads", maxBlockThreads},
                            {"block_registers", gpu.blockRegisters},
                            {"block_shared_bytes", gpu.blockSharedBytes},
                            {"bytes_per_second", gpu.bytesPerSecond},
                            {"single_flops_per_second", gpu.singleFlopsPerSecond},
                            {"double_penalty", gpu.doublePenalty},
                            {"moves_managed_pages", gpu.movesPages}};
    return {{"cpu", QJsonObject{{"name", host.name.c_str()},
                                {"cores", host.cores},
                                {"simd", host.simd.c_str()},
                                {"memory_bytes", host.memoryBytes}}},
            {"gpus", gpus},
            {"gpu_obstacle", cuda::availability().usable() ? QJsonValue() : gpuObstacle()}};
}

QString devicesText() {
    QString text = QString("cpu   %1, %2 of memory\n")
                       .arg(describeProcessor(Processor::Cpu, 0), bytesText(cpu::host().memoryBytes));
    for (const Card& gpu : cuda::availability().gpus) {
        text += QString("cuda  %1, compute capability %2, %3 multiprocessors, %4 of memory, %5 of L2 cache\n")
                    .arg(gpu.name.c_str(), capabilityText(gpu))
                    .arg(gpu.multiprocessors)
                    .arg(bytesText(gpu.memoryBytes), bytesText(gpu.cacheBytes));
        text += QString("      a block may have %1 threads, %2 registers and %3 of shared memory\n")
                    .arg(maxBlockThreads)
                    .arg(gpu.blockRegisters)
                    .arg(bytesText(gpu.blockSharedBytes));
        text +=
            QString("      at most %1 GB/s, and %2 Gflop/s in single precision; double is %3 times slower\n")
                .arg(countText(qRound(gpu.bytesPerSecond / 1e9)),
                     countText(qRound(gpu.singleFlopsPerSecond / 1e9)))
                .arg(gpu.doublePenalty);
    }
    if (!cuda::availability().usable())
        text += "cuda  not available: " + gpuObstacle() + "\n";
    return text;
}

} // namespace warpfield
