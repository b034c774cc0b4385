#include "ui/enclosure/profile_line.h"

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "engine/simulations/enclosure/geometry.h"

#include <cmath>

namespace warpfield {

rays::Point straightened(rays::Point from, rays::Point to, double pixelsPerMetre) {
    constexpr double reachPixels = 10;
    constexpr double steepest = 0.2;
    const rays::Point way = to - from;
    for (int axis = 0; axis < 3; ++axis) {
        const rays::Point along = way[axis] * axisDirection(axis);
        if (length(way - along) < std::min(reachPixels / pixelsPerMetre, steepest * length(along)))
            return from + along;
    }
    return to;
}

QString profileText(rays::Point from, rays::Point to, const rays::Mesh& mesh) {
    const int decimals = std::max(0, 5 - static_cast<int>(std::floor(std::log10(mesh.diameter()))));
    const auto rounded = [&](double metres) {
        return QString::number(metres, 'f', decimals).toDouble() + 0.0;
    };
    const auto text = [&](rays::Point end) {
        return pointText({rounded(end.x), rounded(end.y), rounded(end.z)});
    };
    return text(from) + ' ' + text(to);
}

} // namespace warpfield
