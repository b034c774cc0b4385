#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/plate/drawing/shapes.h"

class QColor;
class QPainter;
class QRectF;
class QTransform;

namespace warpfield {

/// Of the outlines of what is drawn with that ink.
QColor outlineColour(ShapeInk::Kind ink);

/// Draws a plate's part of an overlay, in the painter's font. `map` is the plate's place in pixels.
void paintAnnotations(QPainter& painter, const QRectF& map, const QTransform& toPixels,
                      const Overlay& overlay, double lineWidth);

} // namespace warpfield
