// What the drawing tools paint over the picture to guide the hand. All of it shows on any colour.
#pragma once

#include <QPainter>

namespace warpfield {

/// A press that moves less far is a click.
inline constexpr double leastDragPixels = 3;

void paintCross(QPainter& painter, QPointF at);
void paintDashedLine(QPainter& painter, const QPainterPath& path);
void paintHandle(QPainter& painter, QPointF at);
/// A label beside `at`, on the side where `map` has room for it.
void paintTag(QPainter& painter, const QRectF& map, QPointF at, const QString& text);

} // namespace warpfield
