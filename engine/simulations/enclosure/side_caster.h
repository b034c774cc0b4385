// Rays that are cast beside a run, from sites of their own: for probes, and to find the walls' peaks.
#pragma once

#include "engine/simulations/enclosure/problem.h"

namespace warpfield {

/// What the rays of one probe have brought back.
struct ProbeRun {
    rays::Point at;
    rays::Location location;
    Sites site; ///< Just one.
    Gathered gathered;
    qint64 rays = 0; ///< For each grey gas.
    unsigned long long lost = 0;
};

class SideCaster {
public:
    SideCaster(const RayProblem& problem, const rays::Method& method, Processor processor,
               const Execution& execution)
        : problem_(problem), method_(method), processor_(processor), execution_(execution) {}

    struct Outcome {
        std::vector<rays::Estimate> estimates;
        unsigned long long lost = 0;
    };

    /// The rays of one `series` are independent of those of any other, and of the run's own.
    [[nodiscard]] Outcome cast(const Sites& sites, qint64 raysEach, int series, const char* stage,
                               const Progress& progress) const;
    /// Casts rays from that very point, which must be in the mesh. It takes series 0.
    [[nodiscard]] ProbeRun probe(rays::Point point, qint64 rays, const Progress& progress) const;

private:
    const RayProblem& problem_;
    rays::Method method_;
    Processor processor_;
    Execution execution_;
};

} // namespace warpfield
