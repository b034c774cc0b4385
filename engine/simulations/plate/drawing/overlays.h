// The parts of what lies over a plate's picture. `covers` always runs from one grid point to another.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/plate/posed_plate.h"

namespace warpfield {

/// The borders of the marked cells, no finer than a picture of `samples` shows. Thin marks are not lost.
Overlay bordersOf(const std::vector<relax::Mark>& marks, const PlateGrid& grid, const Region& covers,
                  QSize samples);

/// Arrows along −k ∇u. Their length grows with the root of the flux, so that weak fields still show.
std::vector<QLineF> fluxArrows(const PosedPlate& plate, const Region& covers);

// These two need a picture whose samples are grid points.
std::vector<CellText> cellNumbers(const PlateGrid& grid, const Heatmap& heatmap);
/// Marks the stencil of the inner point nearest to `place`. On a uniform plate it adds their weights and, if
/// the picture is of the field, their mean.
void markStencil(const PosedPlate& plate, const PlateSettings& settings, QPointF place, Heatmap& heatmap);

} // namespace warpfield
