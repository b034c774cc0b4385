// Forecasts how long rays take, so that a batch stays short even if every ray turns thousands of times.
#pragma once

#include "kernels/launch_time.h"
#include "kernels/rays/caster.h"

#include <QtGlobal>

namespace warpfield {

/// A cautious guess for a ray through 250 cells, which must do until some have been timed.
double ordinarySecondsPerRay(const Card& card, Precision precision);

class RayCost {
public:
    /// Casts a few trial rays on the host.
    RayCost(const rays::Task& task, Processor processor);

    [[nodiscard]] double secondsPerRay() const { return secondsPerRay_; }
    /// In crossings of a cell.
    [[nodiscard]] double workPerRay() const { return workPerRay_; }
    [[nodiscard]] bool raysAreLong() const;
    /// For Batch::pauseAfter. The rest of a launch's time is left for the last flights to end.
    [[nodiscard]] double pauseAfter() const { return raysAreLong() ? 0.8 * longestLaunchSeconds : 0; }
    /// For one emitter in a batch. A warp casts a whole round in the time of one ray.
    [[nodiscard]] qint64 fewestRays() const {
        return processor_ == Processor::Cuda ? rays::sequencesPerEmitter : 1;
    }

    void learn(double seconds, qint64 rays);

private:
    Processor processor_;
    double workPerRay_;
    double cautious_;
    double secondsPerRay_;
};

/// Rounds down to a power of two, which makes for few distinct batches, and so for few graphs.
qint64 batchCount(double count);

} // namespace warpfield
