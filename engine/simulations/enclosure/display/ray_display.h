// The pictures of a run of rays. What is slow to find is kept from one frame to the next.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/enclosure/display/ray_moment.h"
#include "kernels/rays/slice.h"

namespace warpfield {

/// It serves one problem on one processor.
class RayDisplay {
public:
    void draw(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap);
    /// Adds what belongs to the picture that was last drawn.
    void describe(const RayMoment& moment, const Viewport& viewport, Frame& frame);

private:
    void drawSlice(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap);
    void drawWalls(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap);
    const std::vector<std::vector<rays::Point>>& paths(const RayMoment& moment);
    void describeCursor(const RayMoment& moment, QPointF cursor, Frame& frame);

    std::unique_ptr<rays::SlicePainter> painter_;
    rays::Slice slice_;
    std::optional<std::vector<std::array<int, 2>>> creases_;
    std::optional<rays::Point> pathsFrom_;
    std::vector<std::vector<rays::Point>> paths_;
};

} // namespace warpfield
