// The textbook program ported to CUDA line by line, and a plain copy.
#include "kernels/cuda/handles.h"
#include "kernels/execution.h"
#include "kernels/relax/baselines.h"

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

namespace warpfield::relax {
namespace {

template <typename Real>
__global__ void roughen(Grid<Real> u) {
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int j = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (i < u.nx && j < u.ny)
        u(i, j) = static_cast<Real>(roughValue(i, j));
}

template <typename Real>
__global__ void sweepLiterally(Grid<Real> u, Grid<Real> next) {
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int j = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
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

template <typename Real>
class LiteralPort {
public:
    explicit LiteralPort(int size)
        : points_(static_cast<std::size_t>(size) * size),
          memory_(2 * points_, stream_), u_{memory_.data(), size, size, size}, next_{memory_.data() + points_,
                                                                                     size, size, size},
          blocks_(divideUp(size, 32), divideUp(size, 8)) {
        for (const Grid<Real>& field : {u_, next_})
            roughen<<<blocks_, threads_, 0, stream_.get()>>>(field);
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
        const Stopwatch watch;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            sweepLiterally<<<blocks_, threads_, 0, stream_.get()>>>(u_, next_);
            findLargestChange();
            copyBack();
            Real change = 0;
            largest_.download({&change, 1}, stream_);
        }
        return watch.seconds();
    }

private:
    void findLargestChange() {
        const auto changes = thrust::make_transform_iterator(thrust::counting_iterator<std::size_t>(0),
                                                             Change<Real>{u_.points, next_.points});
        cuda::check(cub::DeviceReduce::Max(scratch_.data(), scratchBytes_, changes, largest_.data(), points_,
                                           stream_.get()),
                    "finding a maximum");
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
    dim3 blocks_;
    dim3 threads_{32, 8};
    cuda::DeviceBuffer<Real> largest_{1, stream_};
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
