// The side of a simulation that moves it on.
#pragma once

#include "engine/core/results.h"
#include "engine/core/settings.h"

#include <limits>
#include <span>

namespace warpfield {

/// How much work is allowed. A step is the unit in which a run advances, such as an iteration or a round of
/// rays.
struct Budget {
    qint64 steps = 0;
    double seconds = 0;
};

/// How much was done. On a large mesh a batch of rays is only a part of a step.
struct Work {
    double steps = 0;
    double seconds = 0;
};

inline constexpr qint64 unlimitedSteps = std::numeric_limits<qint64>::max();

class Stepper {
public:
    virtual ~Stepper() = default;

    /// Does one batch: at most `limit.steps`, and as near to `limit.seconds` as full speed allows. How a run
    /// is cut into batches never changes its results.
    virtual Work advance(const Budget& limit) = 0;
    /// Takes any change short of Effect::Restart. If it throws, nothing has changed.
    virtual void adjust(const Settings& settings, Processor processor) = 0;
    /// Goes back to the start, in the memory that it has.
    virtual void reset() = 0;

    /// Complete steps since the start.
    [[nodiscard]] virtual qint64 steps() const = 0;
    /// What the run has taken, without its set-up.
    [[nodiscard]] virtual double seconds() const = 0;
    [[nodiscard]] virtual Ending ending() const = 0;
    [[nodiscard]] bool finished() const { return ending() != Ending::Unfinished; }
    /// From 0 to 1.
    [[nodiscard]] virtual double progress() const = 0;
    /// "iteration 1,200", for a progress bar.
    [[nodiscard]] virtual QString position() const;

    /// Whether its steps follow a physical time, of which progress() is then the share that has passed.
    [[nodiscard]] virtual bool followsTime() const { return false; }
    /// Points to keep a history of beside the scene's own probes, if it keeps any.
    virtual void watch(std::span<const Probe> /*probes*/) {}

    /// A batch shorter than this costs more than its share.
    [[nodiscard]] virtual qint64 stepsToNextReport() const { return 1; }
    /// Whether the read-outs belong to the latest step.
    [[nodiscard]] virtual bool measured() const { return true; }
};

} // namespace warpfield
