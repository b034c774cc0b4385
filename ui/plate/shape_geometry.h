// Where a drawn shape lies, on the plate and on the screen, and how it is moved and resized.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/plate/drawing/shapes.h"

#include <QPainterPath>
#include <QTransform>

namespace warpfield {

/// Whether a shape of that form can be filled.
inline bool enclosesArea(DrawnShape::Form form) {
    return form == DrawnShape::Form::Rectangle || form == DrawnShape::Form::Circle;
}

/// Around its centre line, so without the width of its stroke.
Region boundsOf(const DrawnShape& shape);

/// a + b as a person would write it, without the last digits that binary fractions add.
double tidySum(double a, double b);

DrawnShape shifted(DrawnShape shape, QPointF shift);

/// The places by which it can be resized: a rectangle's corners, a line's ends, or the right end of a circle.
std::vector<QPointF> handlesOf(const DrawnShape& shape);
/// With that one of handlesOf() at `place`.
DrawnShape withHandleAt(DrawnShape shape, std::size_t handle, QPointF place);

/// These two are in pixels. A stroke is as much wider in one direction as the picture is stretched.
QPainterPath centreLineOf(const DrawnShape& shape, const QTransform& toPixels);
QPainterPath areaOf(const DrawnShape& shape, const QTransform& toPixels);

/// Whether the shape covers that pixel, or one close to it.
bool liesUnder(const DrawnShape& shape, QPointF pixel, const QTransform& toPixels);

} // namespace warpfield
