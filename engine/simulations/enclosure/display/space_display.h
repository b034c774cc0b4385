// Makes the scenery of the 3D view. Whatever is slow to find is kept from one frame to the next.
#pragma once

#include "engine/simulations/enclosure/display/ray_moment.h"
#include "engine/simulations/enclosure/display/scenery.h"

namespace warpfield {

/// It serves one problem.
class SpaceDisplay {
public:
    /// Gives the heatmap the legend of the walls and, unless the viewer draws for itself, their picture.
    void draw(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap);
    /// Completes and hands over what was last drawn. `legend` is the heatmap's, as the session has left it.
    std::shared_ptr<const Scenery> takeScenery(const RayMoment& moment, const Legend& legend);

private:
    void addHighlight(const RayMoment& moment);
    void addFluxes(const RayMoment& moment);
    void addPeaks(const RayMoment& moment);
    void addSection(const RayMoment& moment, RayView view);
    void addPaths(const RayMoment& moment);

    Scenery scenery_; ///< Under way.
    Scenery::Edges outline_;
    std::optional<int> highlighted_;
    Scenery::Edges highlightOutline_;
    std::shared_ptr<const Section> section_;
    std::optional<rays::Point> pathsFrom_;
    Scenery::Edges paths_;
};

} // namespace warpfield
