// The picture of a plate: its field, its update, its error, its flux or its materials.
#pragma once

#include "engine/simulations/plate/posed_plate.h"

namespace warpfield {

/// What the colour bars of the views that belong to points must span.
struct ViewScales {
    Range field;
    double update = 0;
    double error = 0;
};

/// Fills in all of the heatmap but its overlay.
void drawPlateView(const PosedPlate& plate, const PlateSettings& settings, const ViewScales& scales,
                   const Viewport& viewport, Heatmap& heatmap);

/// The place of the point or the cell under the cursor, and the value that is coloured there.
QString plateValueUnder(const PosedPlate& plate, const PlateSettings& settings, QPointF cursor,
                        Picture& scratch);

inline bool showsCells(PlateView view) {
    return view == PlateView::Flux || view == PlateView::Materials;
}

} // namespace warpfield
