// Relaxation on the GPU: chooses the kernel, and queues its passes.
#include "kernels/relax/norms.cuh"
#include "kernels/relax/solver_on.h"

namespace warpfield::relax {
namespace {

constexpr int mostRounds = 4096;

/// What the last kernel in the body of a `graph-loop` knows.
struct LoopState {
    StopRule stopRule;
    Norms norms;
    int done = 0;
    int allowed = 0;
};

/// Ends the loop, or lets it go round again. The host has no part in this: it only reads the log afterwards.
__global__ void testConvergence(cudaGraphConditionalHandle loop, LoopState* state, Norms* log, int* done) {
    log[state->done++] = state->norms;
    *done = state->done;
    state->stopRule.note(state->norms);
    const bool again =
        state->done < state->allowed && state->stopRule.status(state->norms) == Status::Running;
    cudaGraphSetConditional(loop, again ? 1 : 0);
}

template <typename Real>
class CudaSolver final : public SolverOn<Real, cuda::Loops, cuda::Launcher<Batch>> {
public:
    CudaSolver(const Plate& plate, const Tuning& tuning) : CudaSolver::SolverOn(plate) {
        cuda::load(testConvergence);
        this->retune(tuning);
    }

    [[nodiscard]] Norms norms() const override { return *latest_.data(); }

    Rounds repeat(int iterations, int rounds, const StopRule& stopRule) override {
        if (this->tuning().execution.launch != Launch::GraphLoop || iterations > longestBatch)
            return Solver::repeat(iterations, rounds, stopRule);
        if (log_.size() == 0)
            log_ = cuda::PinnedBuffer<Norms>(mostRounds);
        const LoopState state{.stopRule = stopRule, .allowed = std::min(rounds, mostRounds)};
        loopState_.assign({&state, 1}, this->launcher_.stream());

        const Batch batch = this->plan(iterations, true);
        const double seconds = this->launcher_.loop(batch, [&](cudaGraphConditionalHandle loop) {
            cuda::Loops loops = this->tunedLoops();
            const int newer = enqueue(batch, &loopState_.data()->norms);
            const Grid<Real>& u = this->field(newer);
            if (newer != batch.source) // A graph freezes its arguments, so a round must end where it began.
                loops.forEach(u.nx, u.ny, CopyPoint<Real>{u, this->field(batch.source)});
            testConvergence<<<1, 1, 0, loops.stream()>>>(loop, loopState_.data(), log_.data(), done_.data());
        });
        *latest_.data() = log_.data()[*done_.data() - 1];
        return {{log_.data(), log_.data() + *done_.data()}, seconds};
    }

private:
    [[nodiscard]] CudaPass<Real> jacobiPass() const override {
        const auto [launch, block, threads] = this->tuning().execution;
        if (this->mistake_ == Mistake::BlockBarrier)
            return blockBarrierPass(this->rule_, block);
        if (this->mistake_ == Mistake::NoGuard)
            return unguardedPass(this->rule_, block, this->strays_.get());
        if (launch == Launch::Cooperative)
            return cooperativePass(this->rule_, block);
        switch (this->tuning().kernel) {
        case Kernel::Simple: return simplePass(this->rule_, block);
        case Kernel::Shared: return sharedPass(this->rule_, block);
        case Kernel::Tiled: break;
        }
        // Tiles gain nothing from a single sweep, and the shared kernel can launch that in bands.
        const std::optional<CudaPass<Real>> tiled = shortEnough(tiledPass());
        return tiled ? *tiled : sharedPass(this->rule_, block);
    }

    [[nodiscard]] CudaPass<Real> sorPass() const override {
        if (this->tuning().kernel == Kernel::Tiled)
            if (const auto ribbons = sorRibbonPass(this->rule_, this->omega_, blockWarps(), normTools()))
                if (const auto pass = shortEnough(*ribbons))
                    return *pass;
        return this->colourByColourPass();
    }

    [[nodiscard]] TiledPass<Real> tiledPass() const {
        const TiledPass<Real> patches = *withTrips(patchPass(this->rule_, blockWarps(), normTools()));
        const TiledPass<Real> shallow =
            *faster<Real>(patches, withTrips(jacobiRibbonPass(this->rule_, blockWarps(), normTools())));
        const bool goesDeep = forecast_.sweepsOnChip() > shallow.pass.deepest;
        const TiledPass<Real> deep =
            goesDeep ? *faster<Real>(shallow, withTrips(stripPass(this->rule_, blockWarps()))) : shallow;

        // A shallow pass is bound by memory, and would only wait in the strips' long pipeline.
        CudaPass<Real> all = deep.pass;
        all.enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int depth, cuda::Loops& loops) {
            (depth <= shallow.pass.deepest ? shallow : deep).pass.enqueue(from, to, depth, loops);
        };
        const CudaPass<Real>& measuring = (shallow.pass.deepestMeasuring > 0 ? shallow : patches).pass;
        all.deepestMeasuring = measuring.deepestMeasuring;
        all.enqueueMeasuring = measuring.enqueueMeasuring;
        return {all, deep.cyclesPerSweep};
    }

    /// With no more sweeps than fit into a launch, by the forecast and by the kernel's own estimate, which
    /// knows its halos. None if one sweep is too many.
    [[nodiscard]] std::optional<CudaPass<Real>> shortEnough(const TiledPass<Real>& tiled) const {
        const double estimated = longestLaunchSeconds * cuda::card().cyclesPerSecond() / tiled.cyclesPerSweep;
        const int sweeps = std::min(forecast_.sweepsOnChip(), static_cast<int>(estimated));
        return sweeps > 0 ? std::optional(tiled.pass.noDeeperThan(sweeps)) : std::nullopt;
    }

    /// A kernel's own estimate counts its instructions. Where memory is slow, its trips there may take
    /// longer.
    [[nodiscard]] std::optional<TiledPass<Real>> withTrips(std::optional<TiledPass<Real>> tiled) const {
        if (tiled)
            tiled->cyclesPerSweep =
                std::max(tiled->cyclesPerSweep, forecast_.leastTripCycles() / tiled->pass.deepest);
        return tiled;
    }

    /// The tiled kernels work in whole warps, which is how the hardware grants a block its threads anyway.
    [[nodiscard]] int blockWarps() const {
        return divideUp(this->tuning().execution.block.threads(), warpLanes);
    }
    [[nodiscard]] NormTools<Real> normTools() const { return {this->exact_, normReducer_.maxima()}; }

    double run(const Batch& batch) override {
        return this->launcher_.run(batch, [&] { enqueue(batch, latest_.data()); });
    }

    /// Returns which field is then the newer.
    int enqueue(const Batch& batch, Norms* norms) const {
        cuda::Loops loops = this->tunedLoops();
        const int newer = this->enqueuePasses(batch, loops, norms);
        if (batch.measure && !batch.fused)
            normReducer_.enqueue(this->field(newer), this->field(1 - newer), this->exact_, norms);
        return newer;
    }

    Forecast forecast_ = std::visit([](const auto& rule) { return forecastOf(rule); }, this->rule_);
    NormReducer<Real> normReducer_{this->rule_, this->launcher_.stream()};
    cuda::PinnedBuffer<Norms> latest_{1};
    cuda::DeviceBuffer<LoopState> loopState_;
    cuda::PinnedBuffer<Norms> log_;
    cuda::PinnedBuffer<int> done_{1};
};

} // namespace

std::unique_ptr<Solver> makeCudaSolver(const Plate& plate, const Tuning& tuning) {
    cuda::requireGpuMemory(plate.description(), plate.solverBytes());
    if (plate.precision == Precision::Single)
        return std::make_unique<CudaSolver<float>>(plate, tuning);
    return std::make_unique<CudaSolver<double>>(plate, tuning);
}

} // namespace warpfield::relax
