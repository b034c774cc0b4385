#include "engine/simulations/enclosure/mesh/mesh_sampler.h"

#include <cmath>

namespace warpfield {
namespace {

std::vector<rays::Point> centresOfFaces(const rays::Mesh& mesh) {
    std::vector<rays::Point> centres;
    centres.reserve(mesh.faces.size());
    for (const rays::Face& face : mesh.faces)
        centres.push_back(mesh.centre(face));
    return centres;
}

} // namespace

MeshSampler::MeshSampler(const rays::Mesh& mesh, const Progress& progress)
    : mesh_(mesh), cells_(mesh, progress), faceCentres_(centresOfFaces(mesh)) {}

Blend MeshSampler::blendIn(int cell, rays::Point point) const {
    Blend blend{.weights = mesh_.weightsAt(cell, point), .cell = mesh_.rawCells[cell]};
    for (int corner = 0; corner < 4; ++corner)
        blend.nodes[corner] = mesh_.rawNodes[mesh_.cells[cell][corner]];
    return blend;
}

Blend MeshSampler::blendAt(rays::Point point) {
    constexpr double rounding = 1e-9;
    if (const std::vector<int>& around = cells_.cellsAround(point, -rounding); !around.empty())
        return blendIn(around.front(), point);

    const auto distanceTo = [&](int face) {
        return length(nearestPoint(mesh_, mesh_.faces[face], point) - point);
    };
    const int nearest = std::ranges::min(faceCentres_.nearest(point, 32), {}, distanceTo);
    const rays::Face& face = mesh_.faces[nearest];
    Blend blend = blendIn(face.cell, nearestPoint(mesh_, face, point));
    // Two meshes of one curved wall differ by less than this.
    if (distanceTo(nearest) > std::min(0.25 * std::sqrt(face.area), 0.02 * mesh_.diameter()))
        blend.gap = distanceTo(nearest);
    return blend;
}

} // namespace warpfield
