// The norms in a launch of their own, for the kernels that do not take them as they go.
//
// A thread moves up a few columns, so that it loads each point of the newer field only once.
#pragma once

#include "kernels/cuda/gpu.h"
#include "kernels/relax/norm_maxima.cuh"

#include <algorithm>

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
namespace warpfield::relax {

/// Which part of the work a launch has.
struct NormBlocks {
    int rowsPerThread;
    unsigned first;
    unsigned inAllLaunches;
};

template <typename Rule, typename Real = typename Rule::Real>
__global__ void measureNorms(Rule rule, Grid<Real> now, Grid<Real> before, Exact<Real> exact,
                             NormBlocks blocks, NormMaxima* maxima, Norms* result) {
    using Link = Links<Rule::shape, Real>;
    constexpr int size = Packet<Real>::size;
    constexpr int rim = Rule::weighted ? 0 : 1; // Rows at the bottom and the top that cannot be free.
    const int threadsAcross = divideUp(now.nx, size);
    const int thread = static_cast<int>((blocks.first + blockIdx.x) * blockDim.x + threadIdx.x);
    const int i = thread % threadsAcross * size;
    const int firstRow = rim + thread / threadsAcross * blocks.rowsPerThread;
    const int endRow = min(firstRow + blocks.rowsPerThread, now.ny - rim);
    const auto link = [](int index, int points) {
        return Rule::weighted ? Link::along(index, points) : Link::straight;
    };

    Column<Rule::shape, Real> columns[size];
    Packet<Real> newest{};
    Packet<Real> sums{}; // Of the neighbours of the row below `newest`.
    const auto feed = [&](int j) {
        newest = *reinterpret_cast<const Packet<Real>*>(&now(i, j));
        const Real left = now(i - 1, j);
        const Real right = now(min(i + size, now.nx), j);
        WARPFIELD_UNROLL
        for (int c = 0; c < size; ++c)
            sums.values[c] = columns[c].accumulate(c == 0 ? left : newest.values[c - 1], newest.values[c],
                                                   c == size - 1 ? right : newest.values[c + 1],
                                                   link(j, now.ny), link(i + c, now.nx));
    };

    Extremes<Real> extremes;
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
        for (int c = 0; c < size; ++c) {
            if (!rule.isFree(i + c, j))
                continue;
            const Real u = row.values[c];
            const Real change = rule.fromSum(sums.values[c], i + c, j) - u;
            extremes.update = fmax(extremes.update, abs(u - old.values[c]));
            extremes.residual = fmax(extremes.residual, residualOf<Rule>(change));
            extremes.template noteValue<Rule>(u, exact, i + c, j);
        }
    }
    publish(extremes, maxima, result, blocks.inAllLaunches);
}

template <typename Real>
class NormReducer {
public:
    NormReducer(const AnyRule<Real>& anyRule, const cuda::Stream& stream)
        : rule_(anyRule), stream_(stream), maxima_(1, stream) {
        const auto resident = []<typename Rule>(const Rule&) {
            return cuda::residentBlocks(measureNorms<Rule>, blockThreads);
        };
        residentThreads_ = cuda::card().multiprocessors * blockThreads * std::visit(resident, rule_);
    }

    void enqueue(const Grid<Real>& now, const Grid<Real>& before, const Exact<Real>& exact,
                 Norms* result) const {
        const int threadsAcross = divideUp(now.nx, Packet<Real>::size);
        // The threads that the GPU holds at once share all the rows, or as many as one launch has time for.
        const double secondsPerRow = cuda::Loops::secondsOf({}, Packet<Real>::size); // Of one thread.
        const auto mostRows = static_cast<int>(longestLaunchSeconds / (secondsPerRow * residentThreads_));
        const int rowsPerThread =
            std::min(divideUp(now.ny, std::max(residentThreads_ / threadsAcross, 1)), std::max(mostRows, 1));
        const unsigned blocks = divideUp(threadsAcross * divideUp(now.ny, rowsPerThread), blockThreads);
        inShortLaunches(
            blocks, secondsPerRow * rowsPerThread * blockThreads, [&](unsigned first, unsigned count) {
                std::visit(
                    [&](const auto& rule) {
                        measureNorms<<<count, blockThreads, 0, stream_.get()>>>(
                            rule, now, before, exact, {rowsPerThread, first, blocks}, maxima_.data(), result);
                    },
                    rule_);
            });
    }

    /// For a pass that takes the norms itself.
    [[nodiscard]] NormMaxima* maxima() const { return maxima_.data(); }

private:
    static constexpr int blockThreads = 256;
    AnyRule<Real> rule_;
    const cuda::Stream& stream_;
    cuda::DeviceBuffer<NormMaxima> maxima_;
    int residentThreads_ = 0;
};

} // namespace warpfield::relax
// NOLINTEND(modernize-avoid-c-arrays)
