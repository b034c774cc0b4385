// Lets long preparations show their progress and be cancelled.
#pragma once

#include "kernels/error.h"
#include "kernels/execution.h"

#include <cstddef>
#include <functional>

namespace warpfield {

class Cancelled : public RunError {
public:
    Cancelled() : RunError("Cancelled.") {}
};

class Monitor {
public:
    /// Is told how far a stage has come, from 0 to 1, and returns false to cancel.
    using Watcher = std::function<bool(const char* stage, double fraction)>;

    Monitor() = default;
    explicit Monitor(Watcher watcher) : watcher_(std::move(watcher)) {}

    /// Cheap enough to call for every item of a loop. Throws Cancelled.
    void report(const char* stage, std::size_t done, std::size_t total) const {
        constexpr std::size_t itemsPerCheck = 1 << 12;
        constexpr double secondsPerReport = 0.1;
        if (++calls_ % itemsPerCheck != 0 || !watcher_ || sinceReport_.seconds() < secondsPerReport)
            return;
        sinceReport_ = {};
        if (!watcher_(stage, static_cast<double>(done) / static_cast<double>(total)))
            throw Cancelled();
    }

private:
    Watcher watcher_;
    mutable std::size_t calls_ = 0;
    mutable Stopwatch sinceReport_;
};

} // namespace warpfield
