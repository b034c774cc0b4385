// The benchmark's baseline: the textbook ray caster, in double precision, between black walls.
//
// It starts a ray 1% of the way to a cell's centre, and in each cell works out the four face planes and takes
// the nearest. It shares no geometry with the real walk, so the tests use it as a second opinion too.
#pragma once

#include "kernels/rays/enclosure.h"
#include "kernels/rays/generators.h"

#include <algorithm>
#include <numbers>

namespace warpfield::rays {

struct LiteralMesh {
    const Point* nodes;
    const Corners* corners; ///< In rising order, to match the neighbours.
    const Cell* cells;
    const WallFace* faces;
    double diameter;
};

struct LiteralJob {
    const Mesh& mesh;
    const Enclosure& enclosure;
    std::span<const Emitter> nodes;
    int raysPerNode;

    [[nodiscard]] std::vector<Corners> sortedCorners() const;
    [[nodiscard]] Point start(const Emitter& node) const;
};

struct LiteralRun {
    std::vector<double> incident; ///< G at each node, in W/m².
    double seconds = 0;
};

/// One thread.
LiteralRun castLiterally(const LiteralJob& job);
/// One launch a node.
LiteralRun castLiterallyOnCuda(const LiteralJob& job);

/// The emissive power that one ray sees.
WARPFIELD_HD double literalRay(const LiteralMesh& mesh, Point at, int cell, std::uint32_t node,
                               std::uint32_t ray) {
    const Draw draw = Philox(0, node).draw(ray, 0);
    const double cosine = 1 - 2 * uniform<double>(draw[0]);
    const double sine = std::sqrt(1 - cosine * cosine);
    const double angle = 2 * std::numbers::pi * uniform<double>(draw[1]);
    const Point direction{sine * std::cos(angle), sine * std::sin(angle), cosine};

    double seen = 0;
    double transmitted = 1;
    for (int steps = 0; cell >= 0 && steps < 100'000; ++steps) {
        double nearest = 1e300;
        int exit = 0;
        for (int side = 0; side < 4; ++side) {
            const auto corner = [&](int offset) {
                return mesh.nodes[mesh.corners[cell][(side + offset) % 4]];
            };
            Point outwards = cross(corner(2) - corner(1), corner(3) - corner(1));
            if (dot(outwards, corner(0) - corner(1)) > 0)
                outwards = -1.0 * outwards;
            const double approach = dot(outwards, direction);
            if (approach > 0 && dot(outwards, corner(1) - at) / approach < nearest) {
                nearest = dot(outwards, corner(1) - at) / approach;
                exit = side;
            }
        }
        const double passed = std::exp(-mesh.cells[cell].absorption * nearest / mesh.diameter);
        seen += transmitted * (1 - passed) * mesh.cells[cell].power;
        transmitted *= passed;
        at = at + nearest * direction;
        cell = mesh.cells[cell].neighbours[exit];
    }
    return cell < 0 ? seen + transmitted * mesh.faces[~cell].power : seen;
}

} // namespace warpfield::rays
