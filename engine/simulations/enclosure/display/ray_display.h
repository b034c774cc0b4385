// The pictures of a run of rays: a flat slice, or the walls in space.
#pragma once

#include "engine/simulations/enclosure/display/slice_display.h"
#include "engine/simulations/enclosure/display/space_display.h"

namespace warpfield {

/// It serves one problem on one processor.
class RayDisplay {
public:
    void draw(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap);
    /// Adds what belongs to the picture that was last drawn, the plots of the profile, and a RayDetail.
    void describe(const RayMoment& moment, const Viewport& viewport, Frame& frame);

private:
    SliceDisplay slice_;
    SpaceDisplay space_;
};

} // namespace warpfield
