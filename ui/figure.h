// The axes and the colour bar around a heatmap, for the window and for exports alike.
#pragma once

#include "engine/session.h"

#include <QFontMetricsF>
#include <QImage>
#include <QMarginsF>
#include <QPalette>

class QPainter;

namespace warpfield {

/// The room that the decorations need around the map.
QMarginsF figureMargins(const QFontMetricsF& metrics);

/// Decorates `map`, which shows `region`, in the painter's font.
void paintDecorations(QPainter& painter, const QRectF& map, const Region& region, const Legend& legend,
                      ColourMap colours, const QPalette& palette);

/// The size at which `region` fills `room` without distortion. A thin domain is stretched to stay visible.
QSizeF fitted(const Region& region, QSizeF room);

/// The whole field with title, axes and colour bar, drawn afresh from the numbers. Safe on any thread.
QImage drawFigure(const Session& session);

} // namespace warpfield
