#include "kernels/cuda/handles.h"
#include "kernels/execution.h"
#include "kernels/rays/literal.h"

namespace warpfield::rays {
namespace {

__global__ void castFromNode(LiteralMesh mesh, Point start, int cell, int node, int rays, double* incident) {
    const int ray = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (ray < rays)
        atomicAdd(&incident[node], 4 * literalRay(mesh, start, cell, node, ray) / rays);
}

} // namespace

LiteralRun castLiterallyOnCuda(const LiteralJob& job) {
    const cuda::Stream stream;
    const auto nodes = cuda::upload(job.mesh.nodes, stream);
    const auto corners = cuda::upload(job.sortedCorners(), stream);
    const auto cells = cuda::upload(job.enclosure.cells, stream);
    const auto faces = cuda::upload(job.enclosure.faces, stream);
    const cuda::DeviceBuffer<double> incident(job.nodes.size(), stream);
    const LiteralMesh mesh{nodes.data(), corners.data(), cells.data(), faces.data(), job.mesh.diameter()};
    cuda::load(castFromNode);
    stream.wait();

    constexpr int blockThreads = 128;
    const Stopwatch watch;
    for (int node = 0; node < std::ssize(job.nodes); ++node)
        castFromNode<<<divideUp(job.raysPerNode, blockThreads), blockThreads, 0, stream.get()>>>(
            mesh, job.start(job.nodes[node]), job.nodes[node].place.cell, node, job.raysPerNode,
            incident.data());
    stream.wait();
    const double seconds = watch.seconds();
    return {incident.toHost(stream), seconds};
}

} // namespace warpfield::rays
