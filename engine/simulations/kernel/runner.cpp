#include "engine/simulations/kernel/runner.h"

#include "kernels/simt/simulator.h"

namespace warpfield::workshop {
namespace {

class SimulatorRunner final : public Runner {
public:
    SimulatorRunner(const Compilation& compilation, const Case& at)
        : simulator_(compilation.ptx, at.launchOf(compilation)) {}

    void advanceTo(qint64 launches, Launch /*mode*/, double seconds) override {
        const Stopwatch watch;
        if (simulator_.launches() < launches)
            simulator_.advance(seconds);
        seconds_ += watch.seconds();
    }
    [[nodiscard]] qint64 longestBatch() const override { return 1; }

    [[nodiscard]] qint64 launches() const override { return simulator_.launches(); }
    [[nodiscard]] double seconds() const override { return seconds_; }
    [[nodiscard]] bool halted() const override { return simulator_.halted(); }
    [[nodiscard]] Elements array(int place) const override { return simulator_.arguments()[place]; }
    [[nodiscard]] std::vector<simt::Argument> arguments() const override { return simulator_.arguments(); }
    [[nodiscard]] simt::Findings findings() const override { return simulator_.findings(); }

private:
    simt::Simulator simulator_;
    double seconds_ = 0;
};

class GpuRunner final : public Runner {
public:
    GpuRunner(std::shared_ptr<GpuProcess> process, const Case& at, double launchSeconds)
        : process_(std::move(process)), launchSeconds_(launchSeconds) {
        std::ranges::transform(at.launch.arguments, std::back_inserter(types_), &simt::Argument::type);
    }

    void advanceTo(qint64 launches, Launch mode, double /*seconds*/) override {
        if (launches > process_->launches())
            seconds_ += process_->run(static_cast<int>(launches - process_->launches()), mode);
    }
    /// Short enough for the window to answer, and far from what is taken for an endless loop.
    [[nodiscard]] qint64 longestBatch() const override {
        constexpr double batchSeconds = 0.1;
        return static_cast<qint64>(std::clamp(batchSeconds / launchSeconds_, 1.0, 1000.0));
    }

    [[nodiscard]] qint64 launches() const override { return process_->launches(); }
    [[nodiscard]] double seconds() const override { return seconds_; }
    [[nodiscard]] bool halted() const override { return false; }
    [[nodiscard]] Elements array(int place) const override { return {types_[place], process_->read(place)}; }
    [[nodiscard]] std::vector<simt::Argument> arguments() const override { return process_->arguments(); }
    [[nodiscard]] simt::Findings findings() const override { return {.printed = process_->printed()}; }

private:
    std::shared_ptr<GpuProcess> process_;
    std::vector<simt::Scalar> types_;
    double launchSeconds_;
    double seconds_ = 0;
};

} // namespace

std::unique_ptr<Runner> simulatorRunner(const Compilation& compilation, const Case& at) {
    return std::make_unique<SimulatorRunner>(compilation, at);
}

std::unique_ptr<Runner> gpuRunner(const Compilation& compilation, const Case& at, const GpuPool& pool,
                                  double launchSeconds, const Progress& progress) {
    return std::make_unique<GpuRunner>(pool.borrow(compilation.ptx, at.launchOf(compilation), progress), at,
                                       launchSeconds);
}

} // namespace warpfield::workshop
