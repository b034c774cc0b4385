// Times sweeps from within: each block notes the GPU's clock as it starts and as it ends. Events between the
// launches would have widened the very gaps that are to be seen.
#include "kernels/lab/timeline.h"

#include "kernels/cuda/clock.cuh"
#include "kernels/cuda/repeater.h"
#include "kernels/cuda/resident.h"
#include "kernels/relax/rules.h"

#include <cooperative_groups.h>

#include <limits>
#include <optional>

namespace warpfield::lab {
namespace {

using cuda::gpuClock;
using cuda::Nanoseconds;

struct Stamp {
    Nanoseconds start = std::numeric_limits<Nanoseconds>::max();
    Nanoseconds end = 0;
};

struct StampedPlate {
    float* values = nullptr; ///< Two fields, which the sweeps read and write by turns.
    int size = 0;
    int across = 0; ///< Tiles in a row.
    int tiles = 0;
    Stamp* stamps = nullptr;
};

__device__ void sweepTiles(const StampedPlate& plate, int sweep) {
    const Nanoseconds start = gpuClock();
    const auto field = [&](int number) {
        return relax::Grid<float>{plate.values + number % 2 * plate.size * plate.size, plate.size, plate.size,
                                  plate.size};
    };
    for (auto tile = static_cast<int>(blockIdx.x); tile < plate.tiles; tile += static_cast<int>(gridDim.x))
        relax::sweepPoint(relax::PlainRule<relax::Stencil::NinePoint, float>{plate.size, plate.size},
                          field(sweep), field(sweep + 1),
                          static_cast<int>(tile % plate.across * blockDim.x + threadIdx.x),
                          static_cast<int>(tile / plate.across * blockDim.y + threadIdx.y));
    __syncthreads();
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        atomicMax(&plate.stamps[sweep].end, gpuClock());
        atomicMin(&plate.stamps[sweep].start, start);
    }
}

/// A loop's body cannot be told the number of its sweep, so it reads it from `iteration`.
__global__ void stampedSweep(StampedPlate plate, int sweep, const int* iteration) {
    sweepTiles(plate, iteration != nullptr ? *iteration : sweep);
}

__global__ void stampedSweeps(StampedPlate plate) {
    for (int sweep = 0; sweep < timelineSweeps; ++sweep) {
        sweepTiles(plate, sweep);
        cooperative_groups::this_grid().sync();
    }
}

__global__ void showClock(volatile Nanoseconds* shown) {
    constexpr Nanoseconds duration = 300'000;
    for (const Nanoseconds start = gpuClock(); gpuClock() - start < duration;) {
        *shown = gpuClock();
        __threadfence_system();
    }
}

long long onTick(Nanoseconds reading) {
    return static_cast<long long>(reading - reading % cuda::card().tickNanoseconds);
}

class Tracer {
public:
    Tracer(int size, Block block) : block_(block.x, block.y), values_(2 * size * size, stream_) {
        const int across = divideUp(size, block.x);
        plate_ = {values_.data(), size, across, across * divideUp(size, block.y), stamps_.data()};
        residentBlocks_ = cuda::blocksThatFit(stampedSweeps, block.threads(), plate_.tiles);
        cuda::load(stampedSweep);
        graph_ = cuda::Graph::capture(stream_, [&] { enqueueAll(); });
        loop_ = cuda::Graph::captureLoop(stream_, [&](cudaGraphConditionalHandle loop) {
            stampedSweep<<<plate_.tiles, block_, 0, stream_.get()>>>(plate_, 0, iteration_.data());
            cuda::endIteration(stream_, loop, iteration_.data(), timelineSweeps);
        });
    }

    Track typicalTrace(Launch launch) {
        alignClocks();
        std::vector<Track> tries(64);
        std::ranges::generate(tries, [&] { return trace(launch); });
        return typicalTrack(std::move(tries));
    }

    /// Captures the sweeps once more, step by step, to time each step and to look at the result.
    [[nodiscard]] CapturedGraph inspectGraph() const {
        CapturedGraph found;
        const Stopwatch capturing;
        cuda::check(cudaStreamBeginCapture(stream_.get(), cudaStreamCaptureModeThreadLocal),
                    "capturing a graph");
        enqueueAll();
        cudaGraph_t graph = nullptr;
        cuda::check(cudaStreamEndCapture(stream_.get(), &graph), "capturing a graph");
        found.captureSeconds = capturing.seconds();
        const cuda::Owner<cudaGraph_t, cudaGraphDestroy> recording(graph);

        const Stopwatch instantiating;
        cudaGraphExec_t executable = nullptr;
        cuda::check(cudaGraphInstantiate(&executable, graph), "instantiating a graph");
        found.instantiateSeconds = instantiating.seconds();
        const cuda::Owner<cudaGraphExec_t, cudaGraphExecDestroy> instance(executable);
        readStructure(graph, found);
        return found;
    }

private:
    static void readStructure(cudaGraph_t graph, CapturedGraph& found) {
        std::size_t count = 0;
        cuda::check(cudaGraphGetNodes(graph, nullptr, &count), "reading a graph");
        std::vector<cudaGraphNode_t> nodes(count);
        cuda::check(cudaGraphGetNodes(graph, nodes.data(), &count), "reading a graph");
        for (cudaGraphNode_t node : nodes) {
            cudaKernelNodeParams kernel{};
            cuda::check(cudaGraphKernelNodeGetParams(node, &kernel), "reading a graph");
            found.nodes.push_back("sweep " + std::to_string(*static_cast<int*>(kernel.kernelParams[1]) + 1));
        }

        cuda::check(cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &count), "reading a graph");
        std::vector<cudaGraphNode_t> from(count);
        std::vector<cudaGraphNode_t> to(count);
        cuda::check(cudaGraphGetEdges(graph, from.data(), to.data(), nullptr, &count), "reading a graph");
        const auto numberOf = [&](cudaGraphNode_t node) {
            return static_cast<int>(std::ranges::find(nodes, node) - nodes.begin());
        };
        for (std::size_t edge = 0; edge < count; ++edge)
            found.edges.push_back({numberOf(from[edge]), numberOf(to[edge])});
    }

    void enqueue(int sweep) const {
        stampedSweep<<<plate_.tiles, block_, 0, stream_.get()>>>(plate_, sweep, nullptr);
    }

    void enqueueAll() const {
        for (int sweep = 0; sweep < timelineSweeps; ++sweep)
            enqueue(sweep);
    }

    /// The host watches the GPU's clock through pinned memory. The reading that arrives soonest tells how the
    /// two clocks stand, to within the microsecond that it takes to cross the bus.
    void alignClocks() {
        volatile Nanoseconds& shown = *shownClock_.data();
        shown = 0;
        showClock<<<1, 1, 0, stream_.get()>>>(shownClock_.data());
        gpuEpoch_ = 0;
        for (bool running = true; running;) {
            running = cudaStreamQuery(stream_.get()) == cudaErrorNotReady;
            for (int look = 0; look < 100; ++look)
                if (const Nanoseconds seen = shown; seen != 0)
                    gpuEpoch_ = std::max(gpuEpoch_, onTick(seen) - std::llround(host_.seconds() * 1e9));
        }
        stream_.wait();
    }

    Track trace(Launch launch) {
        stamps_.assign(std::vector<Stamp>(timelineSweeps), stream_);
        Track track{launch};
        track.calls.reserve(2 * timelineSweeps);
        const double origin = host_.seconds();
        const auto call = [&](const char* name, const auto& act) {
            const double start = host_.seconds() - origin;
            act();
            track.calls.push_back({name, start, host_.seconds() - origin});
        };
        if (launch == Launch::Sync || launch == Launch::Stream) {
            for (int sweep = 0; sweep < timelineSweeps; ++sweep) {
                if (launch == Launch::Sync && sweep > 0)
                    call("wait", [&] { stream_.wait(); });
                call("launch", [&] { enqueue(sweep); });
            }
        } else if (launch == Launch::Cooperative) {
            call("launch",
                 [&] { cuda::launchResident(stampedSweeps, residentBlocks_, block_, stream_, plate_); });
        } else {
            call("launch", [&] { (launch == Launch::Graph ? graph_ : loop_)->launch(stream_); });
        }
        call("wait", [&] { stream_.wait(); });

        const auto onHost = [&](Nanoseconds stamp) {
            return 1e-9 * static_cast<double>(onTick(stamp) - gpuEpoch_) - origin;
        };
        for (const Stamp& stamp : stamps_.toHost(stream_))
            track.sweeps.push_back({"sweep", onHost(stamp.start), onHost(stamp.end)});
        return track;
    }

    cuda::Stream stream_;
    dim3 block_;
    cuda::DeviceBuffer<float> values_;
    cuda::DeviceBuffer<Stamp> stamps_{timelineSweeps, stream_};
    cuda::DeviceBuffer<int> iteration_{1, stream_};
    cuda::PinnedBuffer<Nanoseconds> shownClock_{1};
    StampedPlate plate_;
    int residentBlocks_ = 0;
    std::optional<cuda::Graph> graph_;
    std::optional<cuda::Graph> loop_;
    Stopwatch host_;
    long long gpuEpoch_ = 0; ///< What the GPU's clock read when `host_` started.
};

} // namespace

Timeline traceSweeps(int size, Block block) {
    Tracer tracer(size, block);
    Timeline timeline{.graph = tracer.inspectGraph()};
    for (const Launch launch :
         {Launch::Sync, Launch::Stream, Launch::Graph, Launch::GraphLoop, Launch::Cooperative})
        timeline.tracks.push_back(tracer.typicalTrace(launch));
    return timeline;
}

} // namespace warpfield::lab
