#include "engine/simulations/enclosure/display/raster.h"

#include <algorithm>
#include <cmath>

namespace warpfield {
namespace {

/// The first and the last of the pixels from `first` to `last` whose centres lie among `places`.
std::pair<int, int> pixelsAmong(std::initializer_list<double> places, int first, int last) {
    return {static_cast<int>(std::clamp<double>(std::ceil(std::min(places) - 0.5), first, last + 1)),
            static_cast<int>(std::clamp<double>(std::floor(std::max(places) - 0.5), first - 1, last))};
}

/// The shares of the way from `from` to `to` between which a line lies within a window.
std::pair<double, double> partWithin(const QRectF& window, rays::Point from, rays::Point to) {
    double enters = 0;
    double leaves = 1;
    const auto confine = [&](double start, double way, double low, double high) {
        if (way == 0) {
            leaves = start < low || start > high ? -1 : leaves;
            return;
        }
        const auto [first, last] = std::minmax({(low - start) / way, (high - start) / way});
        enters = std::max(enters, first);
        leaves = std::min(leaves, last);
    };
    confine(from.x, to.x - from.x, window.left(), window.right());
    confine(from.y, to.y - from.y, window.top(), window.bottom());
    return {enters, leaves};
}

} // namespace

Raster::Raster(const Scenery& scenery, const OrbitView& view, const QRect& window)
    : scenery_(scenery), view_(view), window_(window),
      inFront_(2 * scenery.mesh().diameter() * view.pixelsPerMetre()),
      sights_(static_cast<std::size_t>(window.width()) * window.height()) {
    const rays::Mesh& mesh = scenery.mesh();
    for (int index = 0; index < std::ssize(mesh.faces); ++index) {
        const rays::Face& face = mesh.faces[index];
        if (!scenery.showsFrom(face, view.axes().w))
            continue;
        const rays::Point lift{0, 0, liftOf(face)};
        const auto corner = [&](int which) { return view.project(mesh.nodes[face.corners[which]]) + lift; };
        const double flux = scenery.fluxes[index];
        fill({corner(0), corner(1), corner(2)}, {flux, flux, flux}, index);
    }
    for (std::size_t first = 0; first < scenery.sectionValues.size(); first += 3) {
        const auto corner = [&](int which) {
            return view.project(scenery.section->corners[first + which].at);
        };
        const float* values = &scenery.sectionValues[first];
        fill({corner(0), corner(1), corner(2)}, {values[0], values[1], values[2]}, Sight::section);
    }
}

/// A slice that lies on a wall covers it. Of the two sides of a sheet, the one that looks this way wins.
double Raster::liftOf(const rays::Face& face) const {
    constexpr double hair = 0.01;
    return (scenery_.isHighlighted(face) ? inFront_ : 0) -
           (dot(face.normal, view_.axes().w) > 0 ? hair : 2 * hair);
}

void Raster::fill(const std::array<rays::Point, 3>& corners, rays::Point values, int face) {
    const auto [a, b, c] = corners;
    const auto [firstX, lastX] = pixelsAmong({a.x, b.x, c.x}, window_.left(), window_.right());
    const auto [firstY, lastY] = pixelsAmong({a.y, b.y, c.y}, window_.top(), window_.bottom());
    const double whole = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (std::abs(whole) < 1e-9) // It is seen edge on.
        return;
    for (int y = firstY; y <= lastY; ++y)
        for (int x = firstX; x <= lastX; ++x) {
            const auto area = [centreX = x + 0.5, centreY = y + 0.5](rays::Point p, rays::Point q) {
                return (p.x - centreX) * (q.y - centreY) - (p.y - centreY) * (q.x - centreX);
            };
            const rays::Point weights = 1 / whole * rays::Point{area(b, c), area(c, a), area(a, b)};
            if (weights.x < 0 || weights.y < 0 || weights.z < 0)
                continue;
            Sight& sight = sights_[indexOf(x, y)];
            if (const double depth = dot(weights, {a.z, b.z, c.z}); depth > sight.depth)
                sight = {face, static_cast<float>(dot(weights, values)), depth};
        }
}

rays::Point Raster::pointAt(int x, int y) const {
    const Sight& sight = at(x, y);
    const double lift = sight.face >= 0 ? liftOf(scenery_.mesh().faces[sight.face]) : 0;
    return view_.unproject({x + 0.5, y + 0.5, sight.depth - lift});
}

/// A point on a slanted face is as deep as that face is somewhere in the four pixels around it.
bool Raster::showsProjected(rays::Point point) const {
    constexpr double slack = 0.5;
    for (const double x : {point.x - 0.5, point.x + 0.5})
        for (const double y : {point.y - 0.5, point.y + 0.5}) {
            const auto column = static_cast<int>(std::clamp<double>(x, window_.left(), window_.right()));
            const auto row = static_cast<int>(std::clamp<double>(y, window_.top(), window_.bottom()));
            if (at(column, row).depth <= point.z + slack)
                return true;
        }
    return false;
}

void Raster::addVisibleParts(const Edge& edge, bool highlighted, QList<QLineF>& parts) const {
    const rays::Point lift{0, 0, highlighted ? inFront_ : 0};
    const rays::Point start = view_.project(edge.from) + lift;
    const rays::Point end = view_.project(edge.to) + lift;
    const auto [enters, leaves] = partWithin(window_, start, end);
    if (enters >= leaves)
        return;
    const rays::Point from = start + enters * (end - start);
    const rays::Point way = (leaves - enters) * (end - start);
    const int steps = 1 + static_cast<int>(std::hypot(way.x, way.y));
    const auto pixelAfter = [&](double step) {
        return QPointF(from.x, from.y) + step / steps * QPointF(way.x, way.y);
    };
    bool drawing = false;
    for (int step = 0; step < steps; ++step) {
        const bool visible = showsProjected(from + (step + 0.5) / steps * way);
        if (visible && !drawing)
            parts << QLineF(pixelAfter(step), {});
        if (visible)
            parts.back().setP2(pixelAfter(step + 1));
        drawing = visible;
    }
}

} // namespace warpfield
