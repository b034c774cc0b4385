// The axes and the colour bar around a heatmap, for the window and for exports alike.
#pragma once

#include "engine/core/frame.h"

#include <QFontMetricsF>
#include <QMarginsF>
#include <QPalette>

class QPainter;

namespace warpfield {

/// The room that the decorations need around the map.
QMarginsF figureMargins(const QFontMetricsF& metrics);

/// Decorates `map`, which shows `region`, in the painter's font.
void paintDecorations(QPainter& painter, const QRectF& map, const Region& region, const Legend& legend,
                      ColourMap colours, const QPalette& palette);

/// With its ticks at the right, and the name of its quantity above.
void paintColourBar(QPainter& painter, const QRectF& bar, const Legend& legend, ColourMap colours,
                    const QPalette& palette);
/// The legend's remark or warning above `map`, clear of the name of the colour bar.
void paintRemark(QPainter& painter, const QRectF& map, const QRectF& bar, const Legend& legend);
/// Draws `text` so that the side or corner that `alignment` names lies at `anchor`.
void drawTextAt(QPainter& painter, QPointF anchor, Qt::Alignment alignment, const QString& text);

/// The size at which `region` fills `room` without distortion. A thin domain is stretched, by a round factor,
/// to stay usable.
QSizeF fitted(const Region& region, QSizeF room);

inline constexpr QColor warningColour(0xb3, 0x26, 0x1e);
/// White on red, in one line of at most `width`, whose lower edge has its middle at `above`.
void paintWarning(QPainter& painter, QPointF above, double width, const QString& warning);

} // namespace warpfield
