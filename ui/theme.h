// The window's colours, and the scale of its type.
#pragma once

#include "engine/core/settings.h"

#include <QWidget>

namespace warpfield {

QPalette paletteOf(Theme theme);
/// Restyles the whole application.
void applyTheme(Theme theme);

/// Colours that people with a colour-vision deficiency can tell apart, on dark and on light.
QColor curveColour(int index);

/// For what is costly or doubtful, but not wrong.
QColor cautionColour(const QPalette& palette);
/// `from`, with a share of `to` in it.
QColor blend(const QColor& from, const QColor& to, double share);
/// A frame around `box` that shows on any colour.
void paintRing(QPainter& painter, const QRectF& box);

/// 1 under the usual font, and more under a larger one: the factor for lines and fixed sizes.
double strokeScale(const QWidget& widget);
/// As large as the type of `widget`.
QFont fixedFont(const QWidget& widget);

} // namespace warpfield
