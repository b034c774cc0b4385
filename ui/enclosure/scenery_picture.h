// The 3D view without OpenGL, for exports and for machines that have none.
#pragma once

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "ui/enclosure/scenery_look.h"

class QPainter;

namespace warpfield {

/// Paints the walls, the slice and their lines on a canvas whose corner is the painter's origin. The walls
/// and the slice get `detail` pixels for each of its units, and the lines stay lines in a vector format.
void paintScenery(QPainter& painter, const Scenery& scenery, const Camera& camera, QSizeF canvas,
                  const SceneryLook& look, double detail);

} // namespace warpfield
