#include "engine/simulations/enclosure/mesh_dataset.h"

#include <cmath>

namespace warpfield {
namespace {

UnstructuredMesh cellsAndFaces(const Geometry& geometry) {
    UnstructuredMesh whole;
    for (std::size_t node = 0; node < geometry.mesh.nodes.size(); ++node) {
        const auto [x, y, z] = geometry.mesh.nodes[node];
        whole.positions.insert(whole.positions.end(), {x, y, z});
        whole.nodeNumbers.push_back(geometry.nodeTag(node));
    }
    const auto add = [&](std::span<const int> nodes) {
        whole.corners.insert(whole.corners.end(), nodes.begin(), nodes.end());
        whole.cellEnds.push_back(static_cast<qint32>(whole.corners.size()));
    };
    for (const rays::Corners& cell : geometry.mesh.cells)
        add(cell);
    for (const rays::Face& face : geometry.mesh.faces)
        add(std::span(face.corners).first(3));
    return whole;
}

} // namespace

Dataset meshDataset(const Findings& findings) {
    const RayProblem& problem = findings.problem();
    const auto found = [&](const char* name, const char* unit, Uncertain PointFinding::*what,
                           double Uncertain::*part) {
        return computedArray(name, unit, [=](qint64 node) { return findings.node(node).*what.*part; });
    };
    const auto given = [&](const char* name, const char* unit, double PointFinding::*what) {
        return computedArray(name, unit, [=](qint64 node) { return findings.node(node).*what; });
    };
    const qint64 firstFace = std::ssize(problem.mesh().cells);
    const auto flux = [&](const char* name, double Uncertain::*part) {
        return computedArray(name, "W/m²", [=](qint64 cell) {
            return cell < firstFace ? std::nan("") : findings.flux(cell - firstFace).*part;
        });
    };
    const auto wallOf = [&problem, firstFace](qint64 cell) {
        return cell < firstFace ? -1 : problem.mesh().faces[cell - firstFace].wall;
    };

    return {cellsAndFaces(*problem.geometry),
            {found("incident", "W/m²", &PointFinding::incident, &Uncertain::value),
             found("incident_error", "W/m²", &PointFinding::incident, &Uncertain::error),
             found("source", "W/m³", &PointFinding::source, &Uncertain::value),
             found("source_error", "W/m³", &PointFinding::source, &Uncertain::error),
             found("temperature", "K", &PointFinding::temperature, &Uncertain::value),
             given("absorption", "1/m", &PointFinding::absorption),
             given("scattering", "1/m", &PointFinding::scattering)},
            {computedArray("wall", {}, wallOf), flux("flux", &Uncertain::value),
             flux("flux_error", &Uncertain::error)}};
}

} // namespace warpfield
