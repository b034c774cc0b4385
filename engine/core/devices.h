// Chooses a processor, and describes the ones that are there.
#pragma once

#include "engine/core/settings.h"

#include <QJsonObject>

namespace warpfield {

/// Why no GPU can be used, and what to do about it. Empty if one can.
QString gpuObstacle();

/// Whether an error has put the GPU out of use for as long as the program runs.
bool gpuIsLost();

/// Only an explicit request for a GPU that is not there is refused.
Processor chooseProcessor(Device device);
/// The same, but the CPU for a kind of scene that has no GPU code.
Processor chooseProcessor(const Settings& settings);

/// On the CPU, with a launch mode that it has. All modes give the same answer.
Settings onCpu(Settings settings);

/// Why the GPU in use, which must be there, cannot run these settings. Empty if it can.
QString cardObstacle(const Settings& settings);

/// Whether `processor` is a GPU that works as itself, so that its times say something about a real card.
bool isGenuineGpu(Processor processor);

/// The line to show when `auto` had to take the CPU. Otherwise empty.
QString fallbackNotice(Device device);

/// "cuda" or "cpu", as --device spells it.
QString deviceKey(Processor processor);

/// "GPU" or "CPU".
QString processorName(Processor processor);

/// "NVIDIA H100", "AMD EPYC, 2 threads, AVX2".
QString describeProcessor(Processor processor, int threads);
/// The same for the processor that these settings choose.
QString describeProcessor(const Settings& settings);

QJsonObject devicesJson();
QString devicesText();

} // namespace warpfield
