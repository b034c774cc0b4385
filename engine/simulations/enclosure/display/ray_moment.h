#pragma once

#include "engine/simulations/enclosure/peaks.h"

namespace warpfield {

/// A run of rays as it stands, for whatever draws it.
struct RayMoment {
    const RaySettings& settings;
    Findings findings;
    Processor processor = Processor::Cpu;
    std::uint64_t seed = 0;
    bool finished = false;
    std::span<const WallPeak> peaks; ///< One for each wall, or none while they are not known.

    [[nodiscard]] const RayProblem& problem() const { return findings.problem(); }
    [[nodiscard]] const rays::Mesh& mesh() const { return problem().mesh(); }
};

} // namespace warpfield
