// The flat view: a slice through the gas, as a heatmap.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/enclosure/display/ray_moment.h"
#include "kernels/rays/slice.h"

namespace warpfield {

/// It serves one problem on one processor.
class SliceDisplay {
public:
    void draw(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap);
    /// Tells what lies at `cursor` in the slice that was last drawn.
    void describeCursor(const RayMoment& moment, QPointF cursor, Frame& frame) const;

private:
    std::unique_ptr<rays::SlicePainter> painter_;
    rays::Slice slice_;
};

/// The point of `plane` that its picture has at `place`.
rays::Point pointOn(const rays::Plane& plane, QPointF place);

} // namespace warpfield
