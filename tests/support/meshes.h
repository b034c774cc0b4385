// What the tests of meshes share.
#pragma once

#include "engine/simulations/enclosure/geometry.h"
#include "tests/support/suite.h"

#include <random>

namespace warpfield::test {

/// The array T of the files in data/vtk.
inline double kelvinInBar(rays::Point point) {
    return 1000 + 100 * point.x + 10 * point.y + point.z;
}

inline std::shared_ptr<const Geometry> geometryOfFile(const QString& path) {
    RaySettings settings;
    settings.mesh = path;
    return makeGeometry(settings, {});
}

inline double areaOfWall(const Geometry& geometry, const QString& wall) {
    double area = 0;
    for (const rays::Face& face : geometry.mesh.faces)
        area += geometry.mesh.wallNames[face.wall] == wall.toStdString() ? face.area : 0;
    return area;
}

inline double volumeOfMesh(const rays::Mesh& mesh) {
    double volume = 0;
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
        volume += std::abs(mesh.volume(cell));
    return volume;
}

} // namespace warpfield::test
