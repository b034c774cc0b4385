// The textbook program ported to CUDA line by line, and a plain copy.
#include "kernels/cuda/gpu.h"
#include "kernels/cuda/handles.h"
#include "kernels/relax/baselines.h"
#include "kernels/relax/forecast.h"

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

namespace warpfield::relax {
namespace {

template <typename Real>
__global__ void roughen(Grid<Real> u, int firstRow) {
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int j = firstRow + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (i < u.nx && j < u.ny)
        u(i, j) = static_cast<Real>(roughValue(i, j));
}

template <typename Real>
__global__ void sweepLiterally(Grid<Real> u, Grid<Real> next, int firstRow) {
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int j = firstRow + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (u.inner(i, j))
        next(i, j) = Real(0.2) * (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1)) +
                     Real(0.05) * (u(i - 1, j - 1) + u(i + 1, j - 1) + u(i - 1, j + 1) + u(i + 1, j + 1));
}

template <typename Real>
struct Change {
    const Real* u;
    const Real* next;
    __host__ __device__ Real operator()(std::size_t at) const { return std::abs(next[at] - u[at]); }
};

constexpr Block literalBlock{32, 8};

/// The rows of one launch.
struct Band {
    int firstRow;
    int rows;

    [[nodiscard]] dim3 blocks(int size) const {
        return dim3(divideUp(size, literalBlock.x), divideUp(rows, literalBlock.y));
    }
};

/// There is only one, unless a sweep of the whole plate would take too long.
std::vector<Band> bandsOf(int size, Precision precision) {
    const int blockRows = divideUp(size, literalBlock.y);
    // The literal stencil has as many operations as a weighted one.
    const Forecast forecast(cuda::card(), 1.0 * size * size, precision, true);
    std::vector<Band> bands;
    inShortLaunches(
        blockRows, forecast.secondsInMemory(literalBlock) / blockRows, [&](unsigned first, unsigned count) {
            const int firstRow = static_cast<int>(first) * literalBlock.y;
            bands.push_back({firstRow, std::min(static_cast<int>(count) * literalBlock.y, size - firstRow)});
        });
    return bands;
}

template <typename Real>
class LiteralPort {
public:
    explicit LiteralPort(int size)
        : points_(static_cast<std::size_t>(size) * size),
          memory_(2 * points_, stream_), u_{memory_.data(), size, size, size}, next_{memory_.data() + points_,
                                                                                     size, size, size},
          bands_(bandsOf(size, precisionOf<Real>)) {
        for (const Grid<Real>& field : {u_, next_})
            for (const Band& band : bands_)
                roughen<<<band.blocks(size), threads_, 0, stream_.get()>>>(field, band.firstRow);
        findLargestChange(); // Without scratch memory, this only asks how much it needs.
        scratch_ = cuda::DeviceBuffer<char>(scratchBytes_, stream_);
        stream_.wait();
    }

    double copy(int sweeps) {
        const Stopwatch watch;
        for (int sweep = 0; sweep < sweeps; ++sweep)
            copyBack();
        stream_.wait();
        return watch.seconds();
    }

    double literal(int sweeps) {
        std::vector<Real> changes(bands_.size());
        const Stopwatch watch;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for (const Band& band : bands_)
                sweepLiterally<<<band.blocks(u_.nx), threads_, 0, stream_.get()>>>(u_, next_, band.firstRow);
            findLargestChange();
            copyBack();
            largest_.download(changes, stream_);
        }
        return watch.seconds();
    }

private:
    void findLargestChange() {
        const auto changes = thrust::make_transform_iterator(thrust::counting_iterator<std::size_t>(0),
                                                             Change<Real>{u_.points, next_.points});
        Real* largest = largest_.data();
        for (const Band& band : bands_) {
            const std::size_t width = u_.nx;
            std::size_t bytes = scratch_.size();
            cuda::check(cub::DeviceReduce::Max(scratch_.data(), bytes, changes + band.firstRow * width,
                                               largest++, band.rows * width, stream_.get()),
                        "finding a maximum");
            scratchBytes_ = std::max(scratchBytes_, bytes);
        }
    }

    void copyBack() {
        cuda::check(cudaMemcpyAsync(u_.points, next_.points, points_ * sizeof(Real), cudaMemcpyDeviceToDevice,
                                    stream_.get()),
                    "copying a field");
    }

    cuda::Stream stream_;
    std::size_t points_;
    cuda::DeviceBuffer<Real> memory_;
    Grid<Real> u_;
    Grid<Real> next_;
    std::vector<Band> bands_;
    dim3 threads_ = dim3(literalBlock.x, literalBlock.y);
    cuda::DeviceBuffer<Real> largest_{bands_.size(), stream_};
    cuda::DeviceBuffer<char> scratch_;
    std::size_t scratchBytes_ = 0;
};

template <typename Real>
Baselines make(int size) {
    const auto port = std::make_shared<LiteralPort<Real>>(size);
    return {.copy = [port](int sweeps) { return port->copy(sweeps); },
            .literal = [port](int sweeps) { return port->literal(sweeps); }};
}

} // namespace

Baselines makeCudaBaselines(int size, Precision precision) {
    return precision == Precision::Single ? make<float>(size) : make<double>(size);
}

} // namespace warpfield::relax
