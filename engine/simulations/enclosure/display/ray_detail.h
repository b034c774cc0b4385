// What Frame::detail holds for a ray scene.
#pragma once

#include "engine/simulations/enclosure/display/scenery.h"
#include "engine/simulations/enclosure/peaks.h"

namespace warpfield {

struct RayDetail {
    std::shared_ptr<const Geometry> geometry;
    std::vector<WallFinding> walls;
    std::vector<WallPeak> peaks;            ///< One for each wall, or none while they are not known.
    std::shared_ptr<const Scenery> scenery; ///< Null in the flat view.

    /// Null for a frame of another kind of scene.
    static const RayDetail* of(const Frame& frame) { return std::any_cast<RayDetail>(&frame.detail); }
};

} // namespace warpfield
