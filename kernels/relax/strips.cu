// The `tiled` kernel for large plates: an assembly line of sweeps, for one trip to memory.
//
// A block climbs a strip of the plate, two rows a beat. Each of its warps is a stage of the line: it takes
// the rows from shared memory, gives them a few sweeps in registers, and leaves them for the next warp.
//
//     memory ─▶ ▤ ─▶ warp 0 ─▶ ▤ ─▶ warp 1 ─▶ ▤ ─▶ warp 2 ─▶ ▤ ─▶ warp 3 ─▶ ▤ ─▶ memory
//                   sweeps 1-4     5-8           9-12          13-16            ▤ two rows, shared memory
//
//     one row in one warp:   lane 0           lane 1              lane 31
//                            ■■■■■■■■■■■■■■■■ ⇄ ■■■■■■■■■■■■■■■■ ⇄ ... ■■■■■■■■■■■■■■■■      ⇄ shuffle
//
// A sweep remembers two partial sums a column (see Column), and hands on the row below the one that it was
// given. Lanes are wide so that nearly all instructions are arithmetic: two shuffles serve sixteen points.
#include "kernels/cuda/gpu.h"
#include "kernels/relax/cuda_pass.h"
#include "kernels/relax/tiling.h"

#include <limits>

#ifndef X_SWEEPS
#define X_SWEEPS 3
#endif
#ifndef X_ROWS
#define X_ROWS 2
#endif
#ifndef X_PACKETS
#define X_PACKETS 4
#endif
#ifndef X_AHEAD
#define X_AHEAD 0
#endif
#ifndef X_MINB
#define X_MINB 1
#endif
#ifndef X_UN
#define X_UN 1
#endif
constexpr int X_UNROLL = X_UN;

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
namespace warpfield::relax {
namespace {

constexpr int stageSweeps = X_SWEEPS;
constexpr int lanePackets = X_PACKETS;
constexpr int beatRows = X_ROWS;

template <typename Real>
constexpr int laneColumns = lanePackets * Packet<Real>::size;
template <typename Real>
constexpr int stripColumns = laneColumns<Real> * warpLanes;

/// One row of a strip. The order and the padding keep both ways of access free of bank conflicts.
template <typename Real>
struct SharedRow {
    static constexpr int size = Packet<Real>::size;
    Packet<Real> packets[lanePackets][warpLanes + 8 / lanePackets];

    /// The point in `column`, moved on by a whole number of lanes.
    __device__ Real& at(unsigned column, int lanes) {
        return packets[column / size % lanePackets][column / laneColumns<Real> + lanes].values[column % size];
    }

    __device__ void read(int lane, Real (&points)[laneColumns<Real>]) const {
        WARPFIELD_UNROLL
        for (int p = 0; p < lanePackets; ++p)
            reinterpret_cast<Packet<Real>*>(points)[p] = packets[p][lane];
    }

    __device__ void write(int lane, const Real (&points)[laneColumns<Real>]) {
        WARPFIELD_UNROLL
        for (int p = 0; p < lanePackets; ++p)
            packets[p][lane] = reinterpret_cast<const Packet<Real>*>(points)[p];
    }
};

template <typename Real, int Stages>
struct SharedRows {
    using Belt = SharedRow<Real>[Stages + 1][beatRows];
    Belt belts[2]; ///< One is written while the other is read, so a beat needs only one barrier.
    SharedRow<Real> bottomEdge;
    SharedRow<Real> topEdge;
};

/// One thread's part in climbing a strip.
template <Stencil Shape, typename Real, int Stages>
class Climber {
    static constexpr int columns = laneColumns<Real>;
    static constexpr int threads = Stages * warpLanes;
    static constexpr int shares = stripColumns<Real> / threads; ///< Points of a row that a thread moves.
    static constexpr int careful = -1; ///< In place of a number of sweeps: decide beat by beat, and mind the edges.
    using Points = Real[beatRows][columns];

public:
    __device__ Climber(SharedRows<Real, Stages>& shared, const Grid<Real>& from, const Grid<Real>& to,
                       const Tiling& strips, int height, int depth)
        : shared_(shared), pitch_(from.pitch), ny_(from.ny) {
        const int strip = static_cast<int>(blockIdx.x) % strips.count();
        firstRow_ = static_cast<int>(blockIdx.x) / strips.count() * height;
        endRow_ = min(firstRow_ + height, ny_);
        row_ = max(firstRow_ - depth, 0);
        endLoad_ = min(endRow_ + depth, ny_);
        storeLag_ = (Stages + 1) * beatRows + depth;

        const int sweepsBefore = depth * stage_ / Stages;
        sweeps_ = depth * (stage_ + 1) / Stages - sweepsBefore;
        stageLag_ = (stage_ + 1) * beatRows + sweepsBefore;
        const int halo = depth - sweepsBefore;
        firstBusy_ = firstRow_ - halo - beatRows + 1 + stageLag_;
        endBusy_ = endRow_ + halo + stageLag_;

        // The last strip ends flush with the plate, so only a strip's outermost columns can be an edge.
        const int origin = min(strips.origin(strip), from.nx - stripColumns<Real>);
        holdFirst_ = origin + lane_ * columns == 0;
        holdLast_ = origin + (lane_ + 1) * columns == from.nx;
        const int column = origin + static_cast<int>(threadIdx.x);
        source_ = &from(column, row_);
        target_ = &to(column, row_ - storeLag_);
        WARPFIELD_UNROLL
        for (int s = 0; s < shares; ++s) {
            owned_[s] = strips.owns(strip, column + s * threads);
            if (row_ == 0)
                share(shared.bottomEdge, s) = from(column + s * threads, 0);
            if (endLoad_ == ny_)
                share(shared.topEdge, s) = from(column + s * threads, ny_ - 1);
        }
    }

    __device__ void climb() {
        const int end = endRow_ + storeLag_;
        beatUntil<careful>(min(max(firstBusy_, stageLag_ + sweeps_ + 1), end));
        cruiseUntil<stageSweeps>(min(endBusy_, stageLag_ + ny_ - beatRows));
        beatUntil<careful>(end);
    }

private:
    /// Picks the loop that was compiled for this stage's number of sweeps: it has no branches.
    template <int Sweeps>
    __device__ __forceinline__ void cruiseUntil(int end) {
        if (sweeps_ == Sweeps)
            beatUntil<Sweeps>(end);
        else if constexpr (Sweeps > 0)
            cruiseUntil<Sweeps - 1>(end);
    }

    template <int Sweeps>
    __device__ __forceinline__ void beatUntil(int end) {
#pragma unroll X_UNROLL
        for (; row_ < end; row_ += beatRows) {
            auto& incoming = shared_.belts[phase_];
            phase_ ^= 1;
            auto& outgoing = shared_.belts[phase_];

            load(); // Only the end of the beat needs these rows, so the sweeps hide the wait.
            alignas(16) Points points;
            WARPFIELD_UNROLL
            for (int r = 0; r < beatRows; ++r)
                incoming[stage_][r].read(lane_, points[r]);
            store(incoming[Stages]);
            relax<Sweeps>(points);
            WARPFIELD_UNROLL
            for (int r = 0; r < beatRows; ++r) {
                outgoing[stage_ + 1][r].write(lane_, points[r]);
                WARPFIELD_UNROLL
                for (int s = 0; s < shares; ++s)
                    share(outgoing[0][r], s) = loaded_[r][s];
            }
            __barrier_sync(0); // Unlike __syncthreads, this lets the warps arrive from different loops.
        }
    }

    template <int Sweeps>
    __device__ __forceinline__ void relax(Points& points) {
        const bool busy = row_ >= firstBusy_ && row_ < endBusy_;
        WARPFIELD_UNROLL
        for (int sweep = 0; sweep < stageSweeps; ++sweep) {
            if (sweep >= (Sweeps != careful ? Sweeps : busy ? sweeps_ : 0))
                break;
            WARPFIELD_UNROLL
            for (int r = 0; r < beatRows; ++r) {
                relaxRow(sums_[sweep], points[r]);
                const int j = row_ + r - stageLag_ - sweep - 1;
                if (Sweeps == careful && (j == 0 || j == ny_ - 1))
                    (j == 0 ? shared_.bottomEdge : shared_.topEdge).read(lane_, points[r]);
            }
        }
    }

    /// One sweep of this lane's columns. Takes row j in `points` and leaves row j − 1 there.
    __device__ __forceinline__ void relaxRow(Column<Shape, Real> (&sums)[columns], Real (&points)[columns]) const {
        Real left = __shfl_up_sync(wholeWarp, points[columns - 1], 1);
        const Real beyond = __shfl_down_sync(wholeWarp, points[0], 1);
        WARPFIELD_UNROLL
        for (int c = 0; c < columns; ++c) {
            const Real centre = points[c];
            const Real waiting = sums[c].partial;
            points[c] = sums[c].feed(left, centre, c + 1 < columns ? points[c + 1] : beyond);
            left = centre;
            // A point on a side edge needs no sum, so its value waits in the sum's place for one row.
            if ((c == 0 && holdFirst_) || (c == columns - 1 && holdLast_)) {
                points[c] = waiting;
                sums[c].partial = centre;
            }
        }
    }

    __device__ __forceinline__ void load() {
#if X_AHEAD
        if (row_ + X_AHEAD + 1 < endLoad_ && threadIdx.x < 16 * beatRows)
            asm volatile("prefetch.global.L2 [%0];" ::"l"(source_ + (X_AHEAD + lane_ / 16) * pitch_ + lane_ % 16 * (stripColumns<Real> / 16) - lane_));
#endif
        WARPFIELD_UNROLL
        for (int r = 0; r < beatRows; ++r, source_ += pitch_) {
            WARPFIELD_UNROLL
            for (int s = 0; s < shares; ++s)
                if (row_ + r < endLoad_)
                    loaded_[r][s] = source_[s * threads];
        }
    }

    __device__ __forceinline__ void store(SharedRow<Real> (&rows)[beatRows]) {
        WARPFIELD_UNROLL
        for (int r = 0; r < beatRows; ++r, target_ += pitch_) {
            const int j = row_ + r - storeLag_;
            WARPFIELD_UNROLL
            for (int s = 0; s < shares; ++s) {
                const Real value = share(rows[r], s);
                if (owned_[s] & (j >= firstRow_) & (j < endRow_))
                    target_[s * threads] = value;
            }
        }
    }

    /// Between memory and the belt all threads work side by side, so that their accesses coalesce.
    __device__ __forceinline__ static Real& share(SharedRow<Real>& row, int index) {
        return row.at(threadIdx.x, index * threads / columns);
    }

    SharedRows<Real, Stages>& shared_;
    const int lane_ = static_cast<int>(threadIdx.x) % warpLanes;
    // The shuffle shows the compiler that all lanes agree, which makes branches on the stage cheap.
    const int stage_ = __shfl_sync(wholeWarp, static_cast<int>(threadIdx.x) / warpLanes, 0);
    const int pitch_;
    const int ny_;
    int sweeps_;            ///< That this stage does.
    int firstRow_, endRow_; ///< That this block writes.

    int row_;                 ///< Being loaded. It serves as the clock for the rest:
    int endLoad_;             ///< when loading ends,
    int firstBusy_, endBusy_; ///< while rows that matter pass this stage,
    int stageLag_, storeLag_; ///< and how far this stage and the stores are behind.
    int phase_ = 0;

    bool holdFirst_, holdLast_;
    bool owned_[shares];
    const Real* source_;
    Real* target_;
    Real loaded_[beatRows][shares]{};
    Column<Shape, Real> sums_[stageSweeps][columns];
};

template <Stencil Shape, typename Real, int Stages>
__global__ __launch_bounds__(Stages* warpLanes, X_MINB) void sweepStrips(Grid<Real> from, Grid<Real> to, Tiling strips,
                                                                    int height, int depth) {
    extern __shared__ Packet<char> memory[];
    auto& shared = *reinterpret_cast<SharedRows<Real, Stages>*>(memory);
    Climber<Shape, Real, Stages>(shared, from, to, strips, height, depth).climb();
}

template <Stencil Shape, typename Real, int Stages>
std::optional<Pass<Real>> fit(int nx, int ny) {
    constexpr int deepest = Stages * stageSweeps;
    constexpr int threads = Stages * warpLanes;
    constexpr int sharedBytes = sizeof(SharedRows<Real, Stages>);
    const auto kernel = sweepStrips<Shape, Real, Stages>;
    const cuda::GpuInfo& gpu = cuda::availability().gpus.front();
    if (nx < stripColumns<Real> || sharedBytes > gpu.blockSharedBytes)
        return std::nullopt;
    cuda::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes),
                "loading a kernel");
    const int blocksEach = cuda::residentBlocks(kernel, threads, sharedBytes);
    const int resident = gpu.multiprocessors * blocksEach;

    // Shorter strips keep more multiprocessors busy, but each must first fill its line.
    const Tiling strips{nx, stripColumns<Real>, deepest};
    const int fillRows = 2 * deepest + (Stages + 1) * beatRows;
    int height = ny;
    double fewestRows = std::numeric_limits<double>::infinity();
    for (int cuts = 1; cuts <= std::min(ny, resident); ++cuts) {
        const double rows = divideUp(strips.count() * cuts, resident) * (divideUp(ny, cuts) + fillRows + 0.0);
        if (rows < fewestRows) {
            fewestRows = rows;
            height = divideUp(ny, cuts);
        }
    }

    constexpr double cyclesPerRowSweep = 100;
    constexpr int schedulers = 4;
    return Pass<Real>{
        .deepest = deepest,
        .cyclesPerSweep = launchCycles / deepest + fewestRows * cyclesPerRowSweep * blocksEach / schedulers,
        .enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int depth, cudaStream_t stream) {
            kernel<<<strips.count() * divideUp(ny, height), threads, sharedBytes, stream>>>(from, to, strips,
                                                                                           height, depth);
        }};
}

} // namespace

template <Stencil Shape, typename Real>
std::optional<Pass<Real>> stripPass(int nx, int ny, int blockWarps) {
#ifdef X_ONLY
    return fit<Shape, Real, X_ONLY>(nx, ny);
#else
    switch (blockWarps) {
    case 1: return fit<Shape, Real, 1>(nx, ny);
    case 2: return fit<Shape, Real, 2>(nx, ny);
    case 4: return fit<Shape, Real, 4>(nx, ny);
    case 8: return fit<Shape, Real, 8>(nx, ny);
    default: return std::nullopt;
    }
#endif
}

#ifndef X_ONLY
template std::optional<Pass<float>> stripPass<Stencil::FivePoint, float>(int, int, int);
template std::optional<Pass<double>> stripPass<Stencil::FivePoint, double>(int, int, int);
#endif
template std::optional<Pass<float>> stripPass<Stencil::NinePoint, float>(int, int, int);
template std::optional<Pass<double>> stripPass<Stencil::NinePoint, double>(int, int, int);

} // namespace warpfield::relax
// NOLINTEND(modernize-avoid-c-arrays)
