#include "engine/simulations/enclosure/display/orbit_view.h"

#include <QtMath>

#include <algorithm>

namespace warpfield {
namespace {

using rays::Point;

/// The depth of an anticlockwise triangle at (x, y), if it covers that point.
std::optional<double> depthAt(const std::array<Point, 3>& corners, double x, double y) {
    const auto area = [&](Point p, Point q) { return (p.x - x) * (q.y - y) - (p.y - y) * (q.x - x); };
    const auto [a, b, c] = corners;
    const Point weights{area(b, c), area(c, a), area(a, b)};
    const double total = weights.x + weights.y + weights.z;
    if (weights.x < 0 || weights.y < 0 || weights.z < 0 || total <= 0)
        return std::nullopt;
    return dot(weights, {a.z, b.z, c.z}) / total;
}

} // namespace

OrbitView::OrbitView(const rays::Mesh& mesh, const Camera& camera) : mesh_(mesh) {
    const double turn = qDegreesToRadians(camera.turn);
    const double tilt = qDegreesToRadians(camera.tilt);
    axes_.u = {std::cos(turn), std::sin(turn), 0};
    axes_.w = {std::sin(turn) * std::cos(tilt), -std::cos(turn) * std::cos(tilt), std::sin(tilt)};
    axes_.v = cross(axes_.w, axes_.u);
}

Point OrbitView::project(Point point) const {
    return 2 / mesh_.diameter() * axes_.toLocal(point - mesh_.centre());
}

std::optional<std::array<Point, 3>> OrbitView::facing(const rays::Face& face) const {
    if (dot(face.normal, axes_.w) <= 0)
        return std::nullopt;
    const auto corner = [&](int index) { return project(mesh_.nodes[face.corners[index]]); };
    return std::array{corner(0), corner(1), corner(2)};
}

std::vector<int> OrbitView::visibleFaces(const Region& region, QSize samples) const {
    const double stepX = region.width() / (samples.width() - 1);
    const double stepY = region.height() / (samples.height() - 1);
    std::vector<int> faces(static_cast<std::size_t>(samples.width()) * samples.height(), -1);
    std::vector<float> depths(faces.size(), -2);
    for (int face = 0; face < std::ssize(mesh_.faces); ++face) {
        const auto corners = facing(mesh_.faces[face]);
        if (!corners)
            continue;
        const auto range = [&](double Point::*axis, double origin, double step, int count) {
            const auto [low, high] = std::ranges::minmax(*corners, {}, axis);
            return std::pair{std::max(qCeil((low.*axis - origin) / step), 0),
                             std::min(qFloor((high.*axis - origin) / step), count - 1)};
        };
        const auto [firstX, lastX] = range(&Point::x, region.left, stepX, samples.width());
        const auto [firstY, lastY] = range(&Point::y, region.bottom, stepY, samples.height());
        for (int y = firstY; y <= lastY; ++y)
            for (int x = firstX; x <= lastX; ++x) {
                const int at = y * samples.width() + x;
                if (const auto depth = depthAt(*corners, region.left + x * stepX, region.bottom + y * stepY);
                    depth > depths[at]) {
                    depths[at] = static_cast<float>(*depth);
                    faces[at] = face;
                }
            }
    }
    return faces;
}

std::optional<OrbitView::Hit> OrbitView::pick(QPointF position) const {
    std::optional<Hit> hit;
    double nearest = -2;
    for (int face = 0; face < std::ssize(mesh_.faces); ++face) {
        const auto corners = facing(mesh_.faces[face]);
        if (const auto depth = corners ? depthAt(*corners, position.x(), position.y()) : std::nullopt;
            depth > nearest) {
            nearest = *depth;
            hit = {face, mesh_.centre() +
                             mesh_.diameter() / 2 * axes_.toWorld({position.x(), position.y(), nearest})};
        }
    }
    return hit;
}

QLineF OrbitView::line(Point from, Point to) const {
    const Point a = project(from);
    const Point b = project(to);
    return {a.x, a.y, b.x, b.y};
}

std::vector<QLineF> OrbitView::meshLines() const {
    std::vector<QLineF> lines;
    for (const rays::Face& face : mesh_.faces)
        for (int edge = 0; edge < 3 && facing(face); ++edge)
            if (const int from = face.corners[edge], to = face.corners[(edge + 1) % 3];
                from < to) // Each edge once.
                lines.push_back(line(mesh_.nodes[from], mesh_.nodes[to]));
    return lines;
}

std::vector<std::array<int, 2>> creases(const rays::Mesh& mesh) {
    std::vector<std::array<int, 3>> edges; // Two nodes and a face.
    for (int face = 0; face < std::ssize(mesh.faces); ++face)
        for (int edge = 0; edge < 3; ++edge) {
            const auto [low, high] =
                std::minmax(mesh.faces[face].corners[edge], mesh.faces[face].corners[(edge + 1) % 3]);
            edges.push_back({low, high, face});
        }
    std::ranges::sort(edges);

    constexpr double gentleBend = 0.75; // As a cosine.
    std::vector<std::array<int, 2>> found;
    for (std::size_t next = 1; next < edges.size(); ++next) {
        const auto [low, high, face] = edges[next];
        const rays::Face& one = mesh.faces[face];
        const rays::Face& other = mesh.faces[edges[next - 1][2]];
        if (edges[next - 1][0] == low && edges[next - 1][1] == high &&
            (one.wall != other.wall || dot(one.normal, other.normal) < gentleBend))
            found.push_back({low, high});
    }
    return found;
}

} // namespace warpfield
