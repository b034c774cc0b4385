// Finds the regions that no held point, fluid or radiation ties to any temperature.
//
// Such a region has a steady state only if its sources and fluxes cancel, and then only up to a constant.
// Holding one of its points fixes the constant, and takes no heat.
#pragma once

#include "kernels/conduction/boundaries.h"
#include "kernels/relax/regions.h"

namespace warpfield::conduction {

struct FloatingRegions {
    std::vector<Point> anchors;                ///< One point of each.
    std::optional<relax::TrappedHeat> trapped; ///< The first whose heat does not cancel, in watts.
    /// The anchor of the first through which heat flows, and whose level the anchor alone sets.
    std::optional<Point> unlevelled;
};

FloatingRegions findFloatingRegions(const Volumes& volumes, const Boundaries& boundaries);

} // namespace warpfield::conduction
