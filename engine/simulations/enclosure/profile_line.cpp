#include "engine/simulations/enclosure/profile_line.h"

#include "engine/core/text.h"

namespace warpfield {
namespace {

constexpr int pointsOfProfile = 41;

/// The nearest point of a wall that runs along `direction`, if that is within a small part of a face's size.
std::optional<WallSpot> spotNear(rays::Point point, rays::Point direction, const rays::Mesh& mesh,
                                 const WallModel& walls) {
    constexpr double bulge = 0.25; // Of a curved wall over a face, by the root of the face's area.
    const double rounding = 1e-9 * mesh.diameter();
    std::optional<WallSpot> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (int index = 0; index < std::ssize(mesh.faces); ++index) {
        const rays::Face& face = mesh.faces[index];
        const double height = dot(point - mesh.nodes[face.corners[0]], face.normal);
        const double reach = bulge * std::sqrt(face.area);
        if (std::abs(height) > reach || std::abs(dot(direction, face.normal)) > 0.5 ||
            walls[index].kind == WallKind::Mirror)
            continue;
        // A line in a sheet takes the side that looks up the axes, and one beside it the side that looks at
        // it.
        const bool behind = std::abs(height) > rounding ? height < 0 : dot(face.normal, {1, 1.01, 1.02}) < 0;
        if (face.twin >= 0 && behind)
            continue;
        const rays::Point spot = rays::nearestPoint(mesh, face, point);
        if (const double distance = length(spot - point); distance <= reach && distance < least) {
            least = distance;
            nearest = {index, spot};
        }
    }
    return nearest;
}

} // namespace

std::vector<LinePoint> pointsOfLine(const std::array<rays::Point, 2>& ends, const Geometry& geometry,
                                    const WallModel& walls, const Progress& progress) {
    const rays::Mesh& mesh = geometry.mesh;
    const rays::Point span = ends[1] - ends[0];
    std::vector<LinePoint> points;
    bool onWall = true;
    for (int index = 0; index < pointsOfProfile; ++index) {
        progress("Placing the profile", static_cast<double>(index) / pointsOfProfile);
        const double part = static_cast<double>(index) / (pointsOfProfile - 1);
        LinePoint& point = points.emplace_back(LinePoint{part * length(span), ends[0] + part * span});
        point.inGas = mesh.locate(point.at);
        if (onWall)
            point.onWall = spotNear(point.at, 1 / length(span) * span, mesh, walls);
        // The line may run on past the end of its wall, out of the mesh.
        onWall = onWall && (point.onWall || !point.inGas);
    }
    // One that only grazes a wall on its way outside the mesh lies on none.
    onWall = onWall &&
             std::ranges::count_if(points, [](const LinePoint& at) { return at.onWall.has_value(); }) > 1;
    for (LinePoint& point : points)
        if (!onWall)
            point.onWall.reset();
        else if (point.onWall && !point.inGas)
            point.inGas = mesh.locate(point.onWall->at);
    if (std::ranges::none_of(points, [](const LinePoint& point) { return point.inGas.has_value(); }))
        refuse(QString("The profile from %1 to %2 is outside the gas, which lies %3.")
                   .arg(pointText(ends[0]), pointText(ends[1]), boundsText(mesh.lowest, mesh.highest)));
    return points;
}

} // namespace warpfield
