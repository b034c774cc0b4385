// How long work tells of itself.
#pragma once

#include "kernels/monitor.h"

#include <QString>

#include <functional>

namespace warpfield {

/// Is told what is being done and which part of it is complete (NaN if unknown). It may throw Cancelled.
using Progress = std::function<void(const QString& stage, double fraction)>;

/// Tells `progress` how a preparation is going.
inline Monitor monitorFor(const Progress& progress) {
    return Monitor([progress](const char* stage, double fraction) {
        progress(stage, fraction);
        return true;
    });
}

} // namespace warpfield
