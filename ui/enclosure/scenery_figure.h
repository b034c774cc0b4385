// The 3D view as a figure: its canvas, with a remark above and the colour bars beside it.
#pragma once

#include "ui/enclosure/scenery_look.h"

#include <QFontMetricsF>

class QPainter;

namespace warpfield {

/// Where the canvas lies in a figure of this size.
QRectF canvasWithin(QSizeF figure, const QFontMetricsF& metrics);

/// All that lies outside the canvas.
void paintSceneryLegends(QPainter& painter, const QRectF& canvas, const Scenery& scenery,
                         const SceneryLook& look);

/// The whole figure of a frame of the 3D view, for print. Its surfaces get `detail` pixels for each unit.
void paintSceneryFigure(QPainter& painter, QSizeF page, const Frame& frame, double detail);

} // namespace warpfield
