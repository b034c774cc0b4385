// Does the runs of a sweep, and turns each into named cells.
#pragma once

#include "engine/lab/sweep.h"
#include "engine/session.h"

#include <map>

namespace warpfield {

class RowMaker {
public:
    explicit RowMaker(const Sweep& sweep) : sweep_(sweep) {}

    /// `tell` is told which part of the run is done.
    Cells run(Settings settings, const std::function<void(double)>& tell);

private:
    void prepare(const Settings& settings, const std::function<void(double)>& tell);
    void work(const std::function<void(double)>& tell);
    [[nodiscard]] bool sweeps(const char* key) const;
    /// In GLUP/s, measured once for each size.
    double knownCeiling();

    const Sweep& sweep_;
    std::unique_ptr<Session> session_;
    std::map<QString, double> ceilings_;
};

/// The plain values among a run's results, with those of its walls and probes, under their columns' names.
Cells resultCells(const QJsonObject& results);

/// The GLUP/s of a plain copy of a square plate: one read and one write a point.
double copyCeiling(const Settings& settings, Processor processor);

/// The speed of the batches that a session has done, even if there has been only one.
Timing timingOf(const Session& session);

} // namespace warpfield
