// Runs a scene afresh, for exports that need more than its present state.
#pragma once

#include "engine/run/session.h"
#include "kernels/progress.h"

namespace warpfield {

/// Settings with which a run ends after `steps`. A scene that has no such limit stays as it is.
Settings endingAfter(Settings settings, qint64 steps);

/// Works until the session has done `steps` or has finished, and calls `between` several times a second.
void runUntil(Session& session, qint64 steps, const std::function<void()>& between);

/// The steps at which to take at most `frames` pictures, from 0 to `steps`. They crowd at the start: heat
/// spreads, and noise fades, with the square root of time.
std::vector<qint64> clipSteps(qint64 steps, int frames);

/// The same for a run that follows time: the steps that come nearest to even shares of it. A long step may
/// stand for several pictures. To find them, it resets the session and plays it.
std::vector<qint64> clipStepsInTime(Session& session, qint64 steps, int frames, const Progress& progress);

} // namespace warpfield
