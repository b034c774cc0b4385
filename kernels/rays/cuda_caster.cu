// Rays on the GPU. A warp takes one emitter, and each of its lanes one of the emitter's 32 sequences.
//
// Flights differ in length, and a lane whose flight has ended idles until the warp turns to it. So the warp
// flies only while enough of its lanes do, and then lets all the others take off together:
//
//     lane 0   T─────T────────   T──────        T  take-off: costly, and shared by the lanes that wait
//     lane 1   T──   T───     T─────T───        ─  one cell
//     lane 2   T──────────────T──   T───
//
// Aila and Laine (2009) study this way of replacing the rays that have ended.
#include "kernels/cuda/repeater.h"
#include "kernels/rays/caster.h"
#include "kernels/rays/cuda_pauses.cuh"
#include "kernels/rays/cuda_shared_tally.h"

#include <optional>

namespace warpfield::rays {
namespace {

static_assert(sequencesPerEmitter == warpLanes);

constexpr int idleLanesTolerated = 11;
constexpr int crossingsPerVote = 3;

/// A thread needs 96 registers, or its walk spills. Only a block of up to 640 threads can have that many.
constexpr int ampleRegisters = 96;
constexpr int scarceRegisters = 64;

__device__ int threadNumber() {
    return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

/// Even a pause that never comes costs a twentieth of the speed, so ordinary rays get a kernel without.
template <typename Real, typename Random, int Registers, bool AllPlain, bool MayPause>
__global__ __maxnreg__(Registers) void castRays(const __grid_constant__ Workspace space, Batch batch,
                                                Pauses<RaySequence<Real, Random>> pauses) {
    const int emitter = batch.firstEmitter + threadNumber() / warpLanes;
    const int sequence = threadNumber() % warpLanes;
    if (emitter >= batch.endEmitter) // The last block may have more warps than there are emitters left.
        return;

    RaySequence<Real, Random> rays = space.open<Real, Random>(batch, emitter, sequence);
    bool flying = false;
    bool done = false;
    Cell ahead{};
    const auto fetchAhead = [&] { ahead = loadWhole(space.records.cells[max(rays.walk().next(), 0)]); };
    if (MayPause && pauses.resuming) {
        if (!pauses.resume(threadNumber(), rays, flying))
            return;
        fetchAhead();
    }
    for (;;) {
        if (!flying && !done) {
            flying = rays.takeOff();
            done = !flying;
            fetchAhead();
        }
        const int started = __popc(__ballot_sync(wholeWarp, flying));
        if (started == 0)
            break;
        const int threshold = started * (warpLanes - idleLanesTolerated) / warpLanes;
        do {
            WARPFIELD_UNROLL
            for (int crossing = 0; crossing < crossingsPerVote && flying; ++crossing) {
                const Cell cell = ahead;
                rays.findExit(cell);
                fetchAhead(); // The physics of this cell hides part of the wait for the next.
                flying = rays.template cross<AllPlain>(cell);
            }
        } while (__popc(__ballot_sync(wholeWarp, flying)) > threshold);
        if (MayPause && pauses.timeIsUp())
            return pauses.pause(threadNumber(), rays, flying);
    }
    space.close(rays, emitter, sequence);
}

template <typename Real>
__global__ __launch_bounds__(maxBlockThreads) void countWallHits(const __grid_constant__ Workspace space,
                                                                 Batch batch) {
    const int emitter = batch.firstEmitter + threadNumber() / warpLanes;
    if (emitter >= batch.endEmitter || !space.looksAtWalls(emitter))
        return;
    SightSequence<Real> lines = space.openSights<Real>(batch, emitter, threadNumber() % warpLanes);
    while (lines.takeOff())
        while (lines.fly()) {
        }
    space.countLost(lines);
}

__global__ void summarise(const __grid_constant__ Workspace space, Batch batch) {
    const int emitter = batch.firstEmitter + threadNumber();
    if (emitter < batch.endEmitter)
        space.summarise(batch, emitter);
}

template <typename Real, typename Random>
class CudaCaster final : public Caster {
    template <typename T>
    using Buffer = cuda::DeviceBuffer<T>;
    using Sequence = RaySequence<Real, Random>;
    using Kernel = void (*)(Workspace, Batch, Pauses<Sequence>);

public:
    CudaCaster(const Task& task, const Execution& execution)
        : task_(task), vertices_(cuda::upload(task.enclosure.vertices, stream())),
          cells_(cuda::upload(task.enclosure.cells, stream())),
          slopes_(cuda::upload(task.enclosure.slopes, stream())),
          faces_(cuda::upload(task.enclosure.faces, stream())),
          emitters_(cuda::upload(task.emitters, stream())) {
        cuda::load(countWallHits<Real>);
        cuda::load(summarise);
        if (task.method.sharesTallies())
            textbook_ = sharedTallyKernels(task.method);
        retune(execution);
    }

    void load(Checkpoint checkpoint) override {
        // Every checkpoint of a task has the same sizes, so the buffers stay where the graphs expect them.
        tallies_.assign(checkpoint.tallies, stream());
        states_.assign(checkpoint.states, stream());
        estimates_.assign(checkpoint.estimates, stream());
        wallHits_.assign(checkpoint.wallHits, stream());
        lost_.assign({&checkpoint.lost, 1}, stream());
        shared_.assign(checkpoint.shared, stream());
        stale_ = true;
    }

    [[nodiscard]] Checkpoint save() const override {
        return {tallies_.toHost(stream()),
                states_.toHost(stream()),
                estimates_.toHost(stream()),
                wallHits(),
                lost(),
                sharedTallies()};
    }

    void retune(const Execution& execution) override {
        execution_ = execution;
        repeater_.retune(execution);
        kernel_ = fitted(allPlain_ ? castRays<Real, Random, ampleRegisters, true, false>
                                   : castRays<Real, Random, ampleRegisters, false, false>);
    }

    double cast(const Batch& batch) override {
        stale_ = true;
        if (batch.pauseAfter > 0)
            return castWithPauses(batch);
        return repeater_.run(batch, batch.launches, [&] {
            enqueue(batch);
            repeater_.launched();
        });
    }

    [[nodiscard]] std::span<const Estimate> estimates() const override {
        const std::span estimates(hostEstimates_.data(), hostEstimates_.size());
        if (std::exchange(stale_, false))
            estimates_.download(estimates, stream());
        return estimates;
    }

    [[nodiscard]] std::vector<unsigned long long> wallHits() const override {
        return wallHits_.toHost(stream());
    }
    [[nodiscard]] unsigned long long lost() const override { return lost_.toHost(stream()).front(); }
    [[nodiscard]] std::vector<SharedTally> sharedTallies() const override { return shared_.toHost(stream()); }

    [[nodiscard]] LaunchShape launchShape() const override {
        const bool shares = task_.method.sharesTallies();
        LaunchShape shape = shapeOfLaunch(task_, execution_.block);
        shape.kernel = shares ? "castIntoSharedTally" : "castRays";
        shape.source = shares ? "kernels/rays/shared_tally.cu" : "kernels/rays/cuda_caster.cu";
        shape.function =
            shares ? reinterpret_cast<const void*>(textbook_.cast) : reinterpret_cast<const void*>(kernel_);
        return shape;
    }

private:
    /// `ample`, or the kernel with fewer registers if the block is too large for it. Either way it is loaded.
    [[nodiscard]] Kernel fitted(Kernel ample) const {
        if (roundUp(execution_.block.threads(), warpLanes) <= cuda::load(ample).maxThreadsPerBlock)
            return ample;
        const Kernel scarce = castRays<Real, Random, scarceRegisters, false, true>;
        cuda::load(scarce);
        return scarce;
    }

    /// The host must look after each launch whether another is needed, so no graph can hold these.
    double castWithPauses(Batch batch) {
        if (task_.method.sharesTallies()) {
            pausingTextbook_ = pausingSharedTallyKernel<Real, Random>();
            batch.launches *= std::exchange(batch.rounds, 1);
        } else {
            pausingKernel_ = fitted(castRays<Real, Random, ampleRegisters, false, true>);
        }
        if (!pausing_)
            pausing_.emplace(static_cast<int>(task_.emitters.size()), stream());
        const Stopwatch watch;
        for (int launch = 0; launch < batch.launches; ++launch)
            forEachPart(batch, pausing_->mostEmitters(), [&](const Batch& part) { enqueue(part); });
        stream().wait();
        return watch.seconds();
    }

    void enqueue(const Batch& batch) const {
        Workspace space = task_.workspace();
        space.records = {vertices_.data(), cells_.data(), slopes_.data(), faces_.data(),
                         static_cast<int>(cells_.size())};
        space.emitters = emitters_.data();
        space.tallies = tallies_.data();
        space.states = states_.data();
        space.estimates = estimates_.data();
        space.lost = lost_.data();
        space.wallHits = wallHits_.data();
        const Sharing sharing{shared_.data(), task_.method.mistake};
        const int warps = divideUp(execution_.block.threads(), warpLanes);
        const int threads = warps * warpLanes;
        forEachLaunch(task_.method, batch, [&](const Batch& part) {
            const int blocks = divideUp(part.endEmitter - part.firstEmitter, warps);
            if (batch.pauseAfter > 0)
                pausing_->finish(batch.pauseAfter, [&](const Pauses<Sequence>& pauses) {
                    if (sharing.tallies != nullptr)
                        pausingTextbook_<<<blocks, threads, 0, stream().get()>>>(space, sharing, part,
                                                                                 pauses);
                    else
                        pausingKernel_<<<blocks, threads, 0, stream().get()>>>(space, part, pauses);
                });
            else if (sharing.tallies != nullptr)
                textbook_.cast<<<blocks, threads, 0, stream().get()>>>(space, sharing, part);
            else
                kernel_<<<blocks, threads, 0, stream().get()>>>(space, part, {});
            if (space.wallHits != nullptr)
                countWallHits<Real><<<blocks, threads, 0, stream().get()>>>(space, part);
        });
        constexpr int summaryThreads = 64;
        const int summaryBlocks = divideUp(batch.endEmitter - batch.firstEmitter, summaryThreads);
        if (sharing.tallies != nullptr)
            textbook_.summarise<<<summaryBlocks, summaryThreads, 0, stream().get()>>>(space, sharing, batch);
        else
            summarise<<<summaryBlocks, summaryThreads, 0, stream().get()>>>(space, batch);
    }

    [[nodiscard]] const cuda::Stream& stream() const { return repeater_.stream(); }

    Task task_;
    bool allPlain_ = std::ranges::all_of(task_.enclosure.cells, &Cell::isPlain);
    Execution execution_;
    cuda::Repeater<Batch> repeater_;
    Kernel kernel_ = nullptr;
    Kernel pausingKernel_ = nullptr;
    std::optional<PausingLauncher<Sequence>> pausing_;
    SharedTallyKernels textbook_;
    PausingSharedTallyKernel<Real, Random> pausingTextbook_ = nullptr;
    Buffer<Vertex> vertices_;
    Buffer<Cell> cells_;
    Buffer<Slope> slopes_;
    Buffer<WallFace> faces_;
    Buffer<Emitter> emitters_;
    Buffer<double> tallies_;
    Buffer<Mrg32k3a> states_;
    Buffer<Estimate> estimates_;
    Buffer<unsigned long long> wallHits_;
    Buffer<unsigned long long> lost_;
    Buffer<SharedTally> shared_;
    cuda::PinnedBuffer<Estimate> hostEstimates_{task_.emitters.size()};
    mutable bool stale_ = true;
};

} // namespace

std::unique_ptr<Caster> makeCudaCaster(const Task& task, const Execution& execution) {
    const std::size_t records = std::span(task.enclosure.cells).size_bytes() +
                                std::span(task.enclosure.slopes).size_bytes() +
                                std::span(task.enclosure.vertices).size_bytes() + task.emitters.size_bytes();
    cuda::requireGpuMemory("This mesh", static_cast<double>(records) + Checkpoint::bytes(task));
    return withArithmetic(task.method, [&]<typename Real, typename Random>() -> std::unique_ptr<Caster> {
        return std::make_unique<CudaCaster<Real, Random>>(task, execution);
    });
}

} // namespace warpfield::rays
