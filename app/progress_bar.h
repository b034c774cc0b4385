#pragma once

#include "app/interruption.h"
#include "kernels/progress.h"

#include <QString>

namespace warpfield {

/// A line on standard error that redraws itself and then vanishes. Silent unless that is a terminal.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// A fraction that is NaN shows the detail alone.
    void show(double fraction, const QString& detail) const;
    /// Shows each report on this bar, which must outlive it.
    [[nodiscard]] Progress progress() const;

private:
    bool terminal_;
};

/// Shows the progress of `work`, which Ctrl-C cancels.
template <typename Task>
auto withProgress(const Interruption& interruption, const Task& work) {
    const ProgressBar bar;
    return work([&](const QString& stage, double fraction) {
        if (interruption.take())
            throw Cancelled();
        bar.show(fraction, stage);
    });
}

} // namespace warpfield
