// The rectangle in which the 3D view appears.
#pragma once

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "ui/canvas.h"
#include "ui/enclosure/scenery_look.h"

namespace warpfield {

/// What a canvas shows. Its owner keeps it up to date, and repaints the canvas.
struct SpaceContent {
    std::shared_ptr<const Scenery> scenery; ///< Null while there is none.
    Camera camera;
    SceneryLook look;
    /// Paints what lies flat over the scenery.
    std::function<void(QPainter&)> paintOver;
    /// Called whenever the content has reached the screen.
    std::function<void(DisplayPath)> shown;
};

QWidget* makeGlSpaceCanvas(const SpaceContent& content, QWidget* parent);
QWidget* makeImageSpaceCanvas(const SpaceContent& content, QWidget* parent);

} // namespace warpfield
