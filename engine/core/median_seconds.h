#pragma once

#include <functional>

namespace warpfield {

/// Calls `run(repeats)`, which returns its seconds, with enough repeats to time well.
/// Returns the median seconds a repeat, over five calls after a warm-up.
double medianSeconds(const std::function<double(int repeats)>& run);
/// The same for work that the host's clock can time.
double medianSecondsOfCall(const std::function<void()>& work);

} // namespace warpfield
