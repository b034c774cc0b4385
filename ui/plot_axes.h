// The scales, ticks and ranges of a plot's axes, for each of the ways to frame it.
#pragma once

#include "engine/core/plot.h"

class QCustomPlot;

namespace warpfield {

/// Gives the axes their labels, ticks and ends, once `drawn` holds the series of `plot`.
void frameAxes(QCustomPlot& drawn, const Plot& plot);

} // namespace warpfield
