// The course of a scene that repeats its launch. The solution keeps in step with the kernel, so that the two
// can be compared at any moment, and the largest change is measured at fixed counts.
#pragma once

#include "engine/core/stepper.h"
#include "engine/simulations/kernel/runner.h"
#include "kernels/cpu/workers.h"

namespace warpfield::workshop {

class Repetition {
public:
    /// `solution` may be null. With two `threads` it runs beside the kernel, and with one after it.
    Repetition(const Case& at, std::unique_ptr<Runner> kernel, std::unique_ptr<Runner> solution, int threads);

    /// Works on one batch. Returns the largest change of its last launch, if that was due to be measured.
    std::optional<double> advance(const Settings& settings, const Budget& limit);

    /// That both have made.
    [[nodiscard]] qint64 launches() const { return launches_; }
    [[nodiscard]] const Runner& kernel() const { return *kernel_; }
    [[nodiscard]] const Runner* solution() const { return solution_.get(); }

private:
    void beginBatch(const Settings& settings, qint64 mostLaunches);
    [[nodiscard]] double change() const;

    std::unique_ptr<Runner> kernel_;
    std::unique_ptr<Runner> solution_;
    cpu::Workers workers_;
    std::optional<std::pair<int, int>> swap_;
    std::optional<int> output_;

    qint64 launches_ = 0;
    qint64 batchEnd_ = 0;
    bool measuring_ = false;        ///< At the end of this batch.
    std::vector<std::byte> before_; ///< The output before the measured launch, where no swap keeps it.
};

} // namespace warpfield::workshop
