// Loops over a grid, as kernels. cpu/loops.h says what each does, and has the same for the CPU.
//
// A loop over a large grid takes several launches, so each kernel is told where its own launch begins.
#pragma once

#include "kernels/cuda/gpu.h"
#include "kernels/cuda/launcher.h"
#include "kernels/cuda/picture_memory.h"
#include "kernels/cuda/pool.h"
#include "kernels/launch_time.h"
#include "kernels/tiles.h"

namespace warpfield::cuda {

template <typename Body>
__global__ __launch_bounds__(maxBlockThreads) void eachPoint(int nx, int ny, unsigned firstBlock,
                                                             unsigned blocksAcross, Body body) {
    const unsigned block = firstBlock + blockIdx.x;
    const int i = static_cast<int>(block % blocksAcross * blockDim.x + threadIdx.x);
    const int j = static_cast<int>(block / blocksAcross * blockDim.y + threadIdx.y);
    if (i < nx && j < ny)
        body(i, j);
}

/// The share of a row that one launch has. It is the whole row unless that is very long.
struct Columns {
    int first;
    int end;
};

/// A block walks along one row. The odd points follow close behind the even ones, and find them in the cache.
template <typename Body>
__global__ __launch_bounds__(maxBlockThreads) void evenThenOdd(int nx, Columns columns, int firstRow,
                                                               Body body) {
    const int j = firstRow + 2 * static_cast<int>(blockIdx.x);
    for (int first = columns.first; first < columns.end; first += 2 * static_cast<int>(blockDim.x)) {
        const int even = first + 2 * static_cast<int>(threadIdx.x);
        if (even < nx)
            body(even, j);
        __syncthreads();
        if (even > 0 && even <= nx)
            body(even - 1, j);
    }
}

/// Between the launches that share a row, each lane's sum waits in `carried`.
template <typename Sum, typename Term>
__global__ __launch_bounds__(warpLanes, 16) void sumEachRow(int nx, Columns columns, unsigned firstRow,
                                                            Term term, Sum* sums, Sum* carried) {
    __shared__ Sum lanes[warpLanes]; // NOLINT(modernize-avoid-c-arrays)
    const int lane = static_cast<int>(threadIdx.x);
    const int j = static_cast<int>(firstRow + blockIdx.x);
    Sum sum{};
    if (columns.first > 0)
        sum = carried[j * warpLanes + lane];
    // Few warps are at work, so each starts the loads of several terms before it waits for the first.
    constexpr int ahead = sizeof(Sum) <= 4 * sizeof(double) ? 8 : 2;
    int i = columns.first + lane;
#pragma unroll 1
    for (; i + (ahead - 1) * warpLanes < columns.end; i += ahead * warpLanes) {
        Sum terms[ahead]; // NOLINT(modernize-avoid-c-arrays)
#pragma unroll
        for (int k = 0; k < ahead; ++k)
            terms[k] = term(i + k * warpLanes, j);
#pragma unroll
        for (const Sum& own : terms)
            sum += own;
    }
#pragma unroll 1
    for (; i < columns.end; i += warpLanes)
        sum += term(i, j);
    if (columns.end < nx) {
        carried[j * warpLanes + lane] = sum;
        return;
    }
    lanes[lane] = sum;
    for (int distance = warpLanes / 2; distance > 0; distance /= 2) {
        __syncwarp();
        if (lane < distance)
            lanes[lane] += lanes[lane + distance];
    }
    if (lane == 0)
        sums[j] = lanes[0];
}

class Loops {
public:
    using PictureMemory = cuda::PictureMemory;

    template <typename Key>
    Loops(const Launcher<Key>& launcher, Block block) : stream_(launcher.stream()), block_(block) {}

    [[nodiscard]] Block block() const { return block_; }
    [[nodiscard]] const Stream& queue() const { return stream_; }
    [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }

    template <typename T>
    [[nodiscard]] std::shared_ptr<T> allocate(std::size_t count) const {
        return std::static_pointer_cast<T>(borrowZeros(count * sizeof(T), stream_));
    }

    template <typename T>
    void copy(T* to, std::size_t toPitch, const T* from, std::size_t fromPitch, std::size_t columns,
              std::size_t rows) {
        // A two-dimensional copy has a limit on its pitch, which one long row may break.
        check(rows == 1 ? cudaMemcpyAsync(to, from, columns * sizeof(T), cudaMemcpyDefault, stream())
                        : cudaMemcpy2DAsync(to, toPitch * sizeof(T), from, fromPitch * sizeof(T),
                                            columns * sizeof(T), rows, cudaMemcpyDefault, stream()),
              "copying");
        finish();
    }

    template <typename Body>
    void forEach(int nx, int ny, Body body) {
        const unsigned across = divideUp(nx, block_.x);
        inShortLaunches(std::int64_t{across} * divideUp(ny, block_.y), secondsOf(block_, block_.threads()),
                        [&](unsigned first, unsigned blocks) {
                            eachPoint<<<blocks, dim3(block_.x, block_.y), 0, stream()>>>(nx, ny, first,
                                                                                         across, body);
                        });
    }

    template <typename Body>
    void forEvenThenOdd(int nx, int ny, int firstRow, Body body) {
        const int threads = block_.threads();
        const int allRows = divideUp(ny - firstRow, 2);
        const int together = card().multiprocessors *
                             std::min(card().mostBlocks, card().mostWarps / divideUp(threads, warpLanes));
        // The last odd point may fall to a thread whose even point lies beyond the row.
        alongRows(nx + 1, allRows, 2 * threads, divideUp(allRows, together),
                  [&](Columns columns, unsigned first, unsigned rows) {
                      evenThenOdd<<<rows, threads, 0, stream()>>>(
                          nx, columns, firstRow + 2 * static_cast<int>(first), body);
                  });
    }

    [[nodiscard]] static std::size_t roomForSums(int nx, int ny) {
        const bool carries = divideUp(nx, warpLanes) > piecesInLaunch(secondsPerTurn(card()));
        return static_cast<std::size_t>(ny) * (carries ? 1 + warpLanes : 1);
    }

    template <typename Sum, typename Term>
    void sumRows(int nx, int ny, Term term, Sum* sums) {
        alongRows(nx, ny, warpLanes, 1, [&](Columns columns, unsigned first, unsigned rows) {
            sumEachRow<<<rows, warpLanes, 0, stream()>>>(nx, columns, first, term, sums, sums + ny);
        });
    }

    template <typename Body>
    [[nodiscard]] LaunchShape shapeOfEvenThenOdd(int nx, int ny) const {
        LaunchShape shape = bandsOfRows({block_.threads(), 1}, nx, ny, 2);
        shape.function = reinterpret_cast<const void*>(evenThenOdd<Body>);
        return shape;
    }

    template <typename Body>
    [[nodiscard]] LaunchShape shapeOfEach(int nx, int ny) const {
        LaunchShape shape = threadForEachPoint(block_, nx, ny);
        shape.function = reinterpret_cast<const void*>(eachPoint<Body>);
        return shape;
    }

    void finish() { stream_.wait(); }

    /// What to allow for a block of this shape that deals with so many points.
    [[nodiscard]] static double secondsOf(Block block, double points) {
        return points * secondsPerLoopPoint(card(), block);
    }

private:
    /// For kernels in which a block walks along each row, `stride` points a turn, and the blocks run in so
    /// many `waves`. Calls `launch(columns, first row, rows)`. Fewer rows shorten a launch that keeps the GPU
    /// busy, but only fewer columns shorten one that waits for its walks.
    template <typename Start>
    static void alongRows(int nx, int ny, int stride, int waves, const Start& launch) {
        inShortLaunches(
            divideUp(nx, stride), waves * secondsPerTurn(card()), [&](unsigned turn, unsigned turns) {
                const Columns columns{static_cast<int>(turn) * stride,
                                      std::min(static_cast<int>(turn + turns) * stride, nx)};
                inShortLaunches(ny, secondsOf({}, columns.end - columns.first),
                                [&](unsigned first, unsigned rows) { launch(columns, first, rows); });
            });
    }

    const Stream& stream_;
    Block block_;
};

} // namespace warpfield::cuda
