// Edges, inks and shapes in words, for people to read and not to type.
#pragma once

#include "engine/simulations/plate/units.h"

namespace warpfield {

/// Of a heat transfer coefficient. Empty on a plate without units.
QString convectionUnit(const PlateUnits& units);

/// One line for each way in which heat crosses, such as "h = 25 W/(m²·K) to 20 °C".
QStringList surroundingsSummary(const Surroundings& surroundings, const PlateUnits& units);

/// "copper", "fixed at 100 °C" or "k = 2 W/(m·K)".
QString inkSummary(const ShapeInk& ink, const PlateUnits& units);

/// Where a shape lies and how large it is, in one or two lines.
QString placeSummary(const DrawnShape& shape, const PlateUnits& units);
QString pointSummary(QPointF point, const PlateUnits& units);

} // namespace warpfield
