#pragma once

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

private:
    bool terminal_;
};

} // namespace warpfield
