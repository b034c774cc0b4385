// Runs every combination of some settings' values, for one row a run. The command line's --sweep, the lab's
// buttons and the recording are all this.
#pragma once

#include "engine/lab/sweep_table.h"
#include "engine/simulation.h"

namespace warpfield {

struct Axis {
    QString key;
    QStringList values;
};

/// Reads "size=33,65,129". Semicolons may part the values instead, which frees the comma for decimals.
Axis parseAxis(Kind kind, const QString& text);

struct Sweep {
    Settings base;
    std::vector<Axis> axes; ///< The last one changes fastest.
    /// 0 takes each run to its end, and reports its results. Otherwise runs are only timed, for about so
    /// long.
    double secondsEach = 0;
    std::vector<Probe> probes{};
};

/// Is shown the rows so far, several times a second. It may throw Cancelled, which keeps those rows.
using SweepWatcher = std::function<void(const SweepTable& soFar, double fraction, const QString& stage)>;

/// Refuses a bad value, or one that cannot run in any combination, before the first run.
SweepTable runSweep(const Sweep& sweep, const SweepWatcher& watcher = {});

/// The settings that decide how long a step takes, as one text. Rows keep it, so that they can be looked up.
QString speedKey(const Settings& settings);

} // namespace warpfield
