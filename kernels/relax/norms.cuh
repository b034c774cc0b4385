// The three norms, reduced on the GPU in one launch.
//
// A thread climbs a few columns and keeps its own maxima; shuffles reduce those over the warp, and atomics
// over the grid. The block that finishes last writes the result straight into pinned host memory.
#pragma once

#include "kernels/cuda/gpu.h"
#include "kernels/relax/cuda_pass.h"

#include <algorithm>

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
namespace warpfield::relax {

/// Doubles that are not negative sort as their bits do, so an integer atomic finds their maximum.
struct NormTally {
    unsigned long long update;
    unsigned long long residual;
    unsigned long long error;
    unsigned blocksDone;
};

template <typename Real>
__device__ void tallyLargest(unsigned long long* tally, Real value) {
    for (int distance = warpLanes / 2; distance > 0; distance /= 2)
        value = fmax(value, __shfl_xor_sync(wholeWarp, value, distance));
    if (threadIdx.x % warpLanes == 0 && value > 0)
        atomicMax(tally, static_cast<unsigned long long>(__double_as_longlong(value)));
}

/// Also clears the tally, so that the next launch needs no memset.
__device__ inline void publish(NormTally* tally, Norms* result) {
    __threadfence();
    __syncthreads();
    if (threadIdx.x != 0 || atomicInc(&tally->blocksDone, gridDim.x - 1) != gridDim.x - 1)
        return;
    const auto take = [](unsigned long long* bits) {
        return __longlong_as_double(static_cast<long long>(atomicExch(bits, 0)));
    };
    *result = {take(&tally->update), take(&tally->residual), take(&tally->error)};
}

template <Stencil Shape, typename Real>
__global__ void measureNorms(Grid<Real> now, Grid<Real> before, Exact<Real> exact, int rowsPerThread,
                             NormTally* tally, Norms* result) {
    constexpr int size = Packet<Real>::size;
    const int threadsAcross = divideUp(now.nx, size);
    const int thread = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int i = thread % threadsAcross * size;
    const int firstRow = 1 + thread / threadsAcross * rowsPerThread;
    const int endRow = min(firstRow + rowsPerThread, now.ny - 1);

    Column<Shape, Real> columns[size];
    Packet<Real> newest{};
    Packet<Real> next{}; // What the next sweep makes of the row below `newest`.
    const auto feed = [&](int j) {
        newest = *reinterpret_cast<const Packet<Real>*>(&now(i, j));
        const Real left = now(max(i - 1, 0), j);
        const Real right = now(min(i + size, now.nx - 1), j);
        WARPFIELD_UNROLL
        for (int c = 0; c < size; ++c)
            next.values[c] = columns[c].feed(c == 0 ? left : newest.values[c - 1], newest.values[c],
                                             c == size - 1 ? right : newest.values[c + 1]);
    };

    Real update = 0;
    Real residual = 0;
    Real error = 0;
    if (firstRow < endRow) {
        feed(firstRow - 1);
        feed(firstRow);
    }
#pragma unroll 2
    for (int j = firstRow; j < endRow; ++j) {
        const Packet<Real> row = newest;
        const auto old = *reinterpret_cast<const Packet<Real>*>(&before(i, j));
        feed(j + 1);
        WARPFIELD_UNROLL
        for (int c = 0; c < size; ++c)
            if (now.innerColumn(i + c)) {
                update = fmax(update, abs(row.values[c] - old.values[c]));
                residual = fmax(residual, abs(next.values[c] - row.values[c]));
                if (exact.known())
                    error = fmax(error, abs(row.values[c] - exact(i + c, j)));
            }
    }
    tallyLargest(&tally->update, update);
    tallyLargest(&tally->residual, residual);
    tallyLargest(&tally->error, error);
    publish(tally, result);
}

template <Stencil Shape, typename Real>
class NormTaker {
public:
    explicit NormTaker(const cuda::Stream& stream) : stream_(stream), tally_(1, stream) {
        cuda::load(measureNorms<Shape, Real>);
        residentThreads_ = cuda::availability().gpus.front().multiprocessors * blockThreads *
                           cuda::residentBlocks(measureNorms<Shape, Real>, blockThreads);
    }

    void enqueue(const Grid<Real>& now, const Grid<Real>& before, const Exact<Real>& exact) const {
        const int threadsAcross = divideUp(now.nx, Packet<Real>::size);
        const int rowsPerThread = divideUp(now.ny - 2, std::max(residentThreads_ / threadsAcross, 1));
        const int threads = threadsAcross * divideUp(now.ny - 2, rowsPerThread);
        measureNorms<Shape><<<divideUp(threads, blockThreads), blockThreads, 0, stream_.get()>>>(
            now, before, exact, rowsPerThread, tally_.data(), result_.data());
    }

    /// Valid once the stream has been waited for.
    [[nodiscard]] Norms result() const { return *result_.data(); }

private:
    static constexpr int blockThreads = 256;
    const cuda::Stream& stream_;
    cuda::DeviceBuffer<NormTally> tally_;
    cuda::PinnedBuffer<Norms> result_{1};
    int residentThreads_ = 0;
};

} // namespace warpfield::relax
// NOLINTEND(modernize-avoid-c-arrays)
