// Turns a picture's numbers into colours.
#pragma once

#include "engine/core/frame.h"

#include <QColor>
#include <QImage>

namespace warpfield {

/// The colour map as one row of 256 pixels, from low to high.
const QImage& colourRamp(ColourMap map);

/// The background of a plate, which shows only where it is insulated. The colour map does not have it.
inline QColor insulatorColour(ColourMap map) {
    return map == ColourMap::Grey || map == ColourMap::Cividis ? QColor(150, 88, 74) : QColor(96, 102, 114);
}

struct Look {
    ColourMap colours = ColourMap::Inferno;
    bool isolines = true;
    QColor background;    ///< Outside the domain.
    double lineWidth = 1; ///< In device pixels.

    [[nodiscard]] int bands(const Legend& legend) const { return isolines ? legend.bands : 0; }
};

/// Where a canvas lies in a heatmap's picture, counted in samples.
struct Placement {
    QPointF origin; ///< The canvas's lower left corner.
    QSizeF extent;
    bool cells = false; ///< Grid points are so far apart that each is shown as a flat cell.

    Placement(const Heatmap& heatmap, const Region& region, QSize pixels);
};

/// Draws `region` of the heatmap on the CPU, as resources/shaders/heatmap.frag does on the GPU.
QImage shade(const Heatmap& heatmap, const Region& region, QSize pixels, const Look& look);

} // namespace warpfield
