// Turns a picture's numbers into colours.
#pragma once

#include "engine/core/frame.h"

#include <QColor>
#include <QImage>

#include <algorithm>

namespace warpfield {

/// The colour map as one row of 256 pixels, from low to high.
const QImage& colourRamp(ColourMap map);

/// The colour that lies `share` of the way along such a ramp. A share beyond 0 or 1 gets the nearer end.
inline QRgb colourAlong(const QImage& ramp, double share) {
    return ramp.pixel(qRound(std::clamp(share, 0.0, 1.0) * (ramp.width() - 1)), 0);
}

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
