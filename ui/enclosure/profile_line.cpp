#include "ui/enclosure/profile_line.h"

#include "engine/simulations/enclosure/display/orbit_view.h"

#include <QString>

#include <cmath>

namespace warpfield {

constexpr double reachPixels = 10;

rays::Point straightened(rays::Point from, rays::Point to, double pixelsPerMetre) {
    constexpr double steepest = 0.2;
    const rays::Point way = to - from;
    for (int axis = 0; axis < 3; ++axis) {
        const rays::Point along = way[axis] * axisDirection(axis);
        if (length(way - along) < std::min(reachPixels / pixelsPerMetre, steepest * length(along)))
            return from + along;
    }
    return to;
}

Edge movedThrough(const Edge& line, rays::Point point, double pixelsPerMetre) {
    const rays::Point way = line.to - line.from;
    const double share = dot(point - line.from, way) / dot(way, way);
    const rays::Point miss = point - line.from - share * way;
    const bool isNear = share >= 0 && share <= 1 && length(miss) * pixelsPerMetre < reachPixels;
    return isNear ? Edge{line.from + miss, line.to + miss} : line;
}

rays::Point withoutNoise(rays::Point point, const rays::Mesh& mesh) {
    const int decimals = std::max(0, 5 - static_cast<int>(std::floor(std::log10(mesh.diameter()))));
    const auto rounded = [&](double metres) {
        return QString::number(metres, 'f', decimals).toDouble() + 0.0;
    };
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

} // namespace warpfield
