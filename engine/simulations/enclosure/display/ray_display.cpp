#include "engine/simulations/enclosure/display/ray_display.h"

#include "engine/simulations/enclosure/display/profile_plots.h"
#include "engine/simulations/enclosure/display/ray_detail.h"

namespace warpfield {

void RayDisplay::draw(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap) {
    heatmap.overlay = {};
    heatmap.isGridPoints = false;
    if (moment.settings.view == RayView::Walls)
        space_.draw(moment, viewport, heatmap);
    else
        slice_.draw(moment, viewport, heatmap);
}

void RayDisplay::describe(const RayMoment& moment, const Viewport& viewport, Frame& frame) {
    RayDetail detail{
        moment.problem().geometry, moment.findings.walls(), {moment.peaks.begin(), moment.peaks.end()}};
    if (moment.settings.view == RayView::Walls)
        detail.scenery = space_.takeScenery(moment, frame.heatmap.legend);
    else if (viewport.cursor)
        slice_.describeCursor(moment, *viewport.cursor, frame);
    frame.plots = profilePlots(moment);
    frame.detail = std::move(detail);
}

} // namespace warpfield
