#include "engine/core/median_seconds.h"

#include "kernels/execution.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace warpfield {

double medianSeconds(const std::function<double(int repeats)>& run) {
    constexpr double longEnough = 0.05;
    run(1);
    const int repeats = static_cast<int>(std::clamp(std::ceil(longEnough / run(1)), 1.0, 1e5));
    std::array<double, 5> seconds{};
    std::ranges::generate(seconds, [&] { return run(repeats) / repeats; });
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
}

double medianSecondsOfCall(const std::function<void()>& work) {
    return medianSeconds([&](int repeats) {
        const Stopwatch watch;
        for (int repeat = 0; repeat < repeats; ++repeat)
            work();
        return watch.seconds();
    });
}

} // namespace warpfield
