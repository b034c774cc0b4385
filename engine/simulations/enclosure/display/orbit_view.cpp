#include "engine/simulations/enclosure/display/orbit_view.h"

#include <QtMath>

#include <algorithm>

namespace warpfield {
namespace {

using rays::Point;

rays::Axes<double> axesOf(const Camera& camera) {
    const double turn = qDegreesToRadians(camera.turn);
    const double tilt = qDegreesToRadians(camera.tilt);
    const Point right{std::cos(turn), std::sin(turn), 0};
    const Point towardsViewer{std::sin(turn) * std::cos(tilt), -std::cos(turn) * std::cos(tilt),
                              std::sin(tilt)};
    return {right, cross(towardsViewer, right), towardsViewer};
}

/// The pixels per metre at which a box with these sides fits. It leaves room for every turn at the usual
/// tilt, so that the picture keeps its size while it is turned, and shrinks only where it must.
double scaleToFit(Point sides, Point up, QSizeF canvas) {
    constexpr double filled = 0.92;
    const double usualTilt = qDegreesToRadians(Camera().tilt);
    const double width = std::hypot(sides.x, sides.y);
    const double usualHeight = sides.z * std::cos(usualTilt) + width * std::sin(usualTilt);
    const double height = dot(sides, {std::abs(up.x), std::abs(up.y), std::abs(up.z)});
    return filled * std::min(canvas.width() / width, canvas.height() / std::max(usualHeight, height));
}

/// Without the digits that no screen could show, which would only clutter a scene file.
double roundedTo(double value, double partsOfOne) {
    return std::round(value * partsOfOne) / partsOfOne;
}

} // namespace

OrbitView::OrbitView(const rays::Mesh& mesh, const Camera& camera, QSizeF canvas)
    : sides_(mesh.highest - mesh.lowest), camera_(camera), canvas_(canvas.expandedTo({1, 1})),
      axes_(axesOf(camera)),
      target_(mesh.lowest +
              Point{camera.target.x * sides_.x, camera.target.y * sides_.y, camera.target.z * sides_.z}),
      scale_(camera.zoom * scaleToFit(sides_, axes_.v, canvas_)) {}

Point OrbitView::unproject(Point projected) const {
    const Point local{projected.x - canvas_.width() / 2, canvas_.height() / 2 - projected.y, projected.z};
    return target_ + 1 / scale_ * axes_.toWorld(local);
}

QPointF OrbitView::pixelOf(Point point) const {
    const Point projected = project(point);
    return {projected.x, projected.y};
}

Camera OrbitView::turned(QPointF pixels) const {
    constexpr double degreesPerPixel = 0.4;
    Camera camera = camera_;
    camera.turn = roundedTo(std::remainder(camera.turn - degreesPerPixel * pixels.x(), 360), 100);
    camera.tilt = roundedTo(std::clamp(camera.tilt + degreesPerPixel * pixels.y(), -90.0, 90.0), 100);
    return camera;
}

Camera OrbitView::panned(QPointF pixels) const {
    const Point shift = 1 / scale_ * axes_.toWorld({-pixels.x(), pixels.y(), 0});
    const auto share = [&](int axis) {
        return roundedTo(camera_.target[axis] + shift[axis] / sides_[axis], 1e7);
    };
    Camera camera = camera_;
    camera.target = {share(0), share(1), share(2)};
    return camera;
}

Camera OrbitView::zoomed(QPointF pixel, double factor) const {
    const double zoom = roundedTo(std::clamp(camera_.zoom * factor, widestZoom, closestZoom), 1e4);
    const QPointF fromMiddle = pixel - QPointF(canvas_.width(), canvas_.height()) / 2;
    Camera camera = panned(fromMiddle * (camera_.zoom / zoom - 1));
    camera.zoom = zoom;
    return camera;
}

Camera turnedToFace(const Camera& camera, Point normal) {
    constexpr double fairView = 0.5; // As a cosine.
    if (dot(axesOf(camera).w, normal) >= fairView)
        return camera;
    // Not quite head on, where the picture would have no depth.
    const bool level = std::hypot(normal.x, normal.y) < 0.1;
    const double turn = level ? camera.turn : qRadiansToDegrees(std::atan2(normal.x, -normal.y)) + 15;
    const double tilt = qRadiansToDegrees(std::asin(std::clamp(normal.z, -1.0, 1.0)));
    return {std::round(turn), std::round(std::clamp(tilt + 10, -60.0, 60.0))};
}

Point axisDirection(int axis) {
    return {axis == 0 ? 1.0 : 0, axis == 1 ? 1.0 : 0, axis == 2 ? 1.0 : 0};
}

} // namespace warpfield
