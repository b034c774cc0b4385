// What lies flat over the 3D view: the axes, the scale, the peaks with their labels, and the profile's line.
#pragma once

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "ui/enclosure/scenery_look.h"

class QPainter;

namespace warpfield {

/// The painter's origin is the corner of the view's canvas.
void paintMarks(QPainter& painter, const Scenery& scenery, const OrbitView& view, const SceneryLook& look);

/// Dashed, on any colour, with a dot where distances are counted from.
void paintProfileLine(QPainter& painter, const QLineF& line, double lineWidth);

/// The round length that the scale shows, in metres.
double scaleLength(const OrbitView& view);

} // namespace warpfield
