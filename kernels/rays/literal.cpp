#include "kernels/rays/literal.h"

#include "kernels/execution.h"

namespace warpfield::rays {

std::vector<Corners> LiteralJob::sortedCorners() const {
    std::vector<Corners> corners = mesh.cells;
    for (Corners& cell : corners)
        std::ranges::sort(cell);
    return corners;
}

Point LiteralJob::start(const Emitter& node) const {
    Location location{node.place.cell};
    std::ranges::copy(node.place.weights, location.weights.begin());
    return 0.99 * mesh.pointAt(location) + 0.01 * mesh.centroid(location.cell);
}

LiteralRun castLiterally(const LiteralJob& job) {
    const std::vector<Corners> corners = job.sortedCorners();
    const LiteralMesh mesh{job.mesh.nodes.data(), corners.data(), job.enclosure.cells.data(),
                           job.enclosure.faces.data(), job.mesh.diameter()};
    LiteralRun run;
    const Stopwatch watch;
    for (const Emitter& node : job.nodes) {
        const Point start = job.start(node);
        double sum = 0;
        for (int ray = 0; ray < job.raysPerNode; ++ray)
            sum += literalRay(mesh, start, node.place.cell, run.incident.size(), ray);
        run.incident.push_back(4 * sum / job.raysPerNode);
    }
    run.seconds = watch.seconds();
    return run;
}

} // namespace warpfield::rays
