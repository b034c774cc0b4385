// A camera that circles a mesh. It has no perspective, so that one scale holds for the whole picture.
#pragma once

#include "engine/simulations/enclosure/settings.h"
#include "kernels/rays/mesh.h"

#include <QPointF>
#include <QSizeF>

namespace warpfield {

class OrbitView {
public:
    static constexpr double widestZoom = 0.25;
    static constexpr double closestZoom = 1000;

    /// `canvas` is the size of the picture, in pixels.
    OrbitView(const rays::Mesh& mesh, const Camera& camera, QSizeF canvas);

    /// In pixels: x to the right and y down from the canvas's corner, and z towards the viewer.
    [[nodiscard]] rays::Point project(rays::Point point) const {
        const rays::Point local = scale_ * axes_.toLocal(point - target_);
        return {canvas_.width() / 2 + local.x, canvas_.height() / 2 - local.y, local.z};
    }
    [[nodiscard]] rays::Point unproject(rays::Point projected) const;
    [[nodiscard]] QPointF pixelOf(rays::Point point) const;

    /// To the right, up, and towards the viewer.
    [[nodiscard]] const rays::Axes<double>& axes() const { return axes_; }
    [[nodiscard]] double pixelsPerMetre() const { return scale_; }
    [[nodiscard]] QSizeF canvas() const { return canvas_; }

    // The camera after a gesture.
    [[nodiscard]] Camera turned(QPointF pixels) const;
    [[nodiscard]] Camera panned(QPointF pixels) const;
    /// What lies at `pixel` stays there.
    [[nodiscard]] Camera zoomed(QPointF pixel, double factor) const;

private:
    rays::Point sides_;
    Camera camera_;
    QSizeF canvas_;
    rays::Axes<double> axes_;
    rays::Point target_;
    double scale_;
};

/// `camera`, if it has a fair view of a face with that normal, and otherwise one that has.
Camera turnedToFace(const Camera& camera, rays::Point normal);

/// The unit vector along x, y or z.
rays::Point axisDirection(int axis);

} // namespace warpfield
