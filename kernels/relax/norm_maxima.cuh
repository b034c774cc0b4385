// How the threads of a launch agree on the norms.
//
// Each thread keeps its own extremes. Shuffles reduce those over the warp, shared memory over the block, and
// atomics over the grid. The block that finishes last writes the result, which may be in pinned host memory.
#pragma once

#include "kernels/relax/cuda_pass.cuh"
#include "kernels/relax/norms.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): these arrays are registers, or shared memory
namespace warpfield::relax {

constexpr int normCount = sizeof(Norms) / sizeof(double);

/// The Norms of one thread's points, in the field's precision, and each as a maximum.
template <typename Real>
struct Extremes {
    static constexpr auto huge = static_cast<Real>(infinity);

    Real update = 0;
    Real residual = 0;
    Real error = 0;
    Real negatedLowest = -huge;
    Real highest = -huge;

    /// Takes in the error and the range from the value `u` of the free point (i, j).
    template <typename Rule>
    __device__ __forceinline__ void noteValue(Real u, const Exact<Real>& exact, int i, int j) {
        if (exact.known())
            error = fmax(error, abs(u - exact(i, j)));
        if constexpr (Rule::weighted) {
            negatedLowest = fmax(negatedLowest, -u);
            highest = fmax(highest, u);
        }
    }
};

/// The size of the change that one more sweep would make. A maximum passes over a NaN, so on a plate that can
/// blow up, one counts as infinite.
template <typename Rule, typename Real>
__device__ __forceinline__ Real residualOf(Real change) {
    return Rule::weighted ? fmin(abs(change), Extremes<Real>::huge) : abs(change);
}

/// The Extremes of a launch, as bits that sort as their doubles do, so that an integer atomic can find them.
struct NormMaxima {
    static constexpr unsigned long long signBit = 1ULL << 63;

    unsigned long long bits[normCount];
    unsigned blocksDone;

    __device__ void raise(int norm, double value) {
        const auto plain = static_cast<unsigned long long>(__double_as_longlong(value));
        atomicMax(&bits[norm], plain < signBit ? plain + signBit : ~plain);
    }

    /// Also clears it, so that the next launch needs no memset.
    __device__ double take(int norm) {
        const unsigned long long sorted = atomicExch(&bits[norm], 0);
        return __longlong_as_double(static_cast<long long>(sorted < signBit ? ~sorted : sorted - signBit));
    }
};

/// The shared memory that `publish` takes, at most.
constexpr int publishBytes = sizeof(double) * normCount * maxBlockThreads / warpLanes;

/// All threads of `blocks` blocks call it. They may belong to several launches.
template <typename Real>
__device__ void publish(const Extremes<Real>& own, NormMaxima* maxima, Norms* result,
                        unsigned blocks = gridDim.x) {
    __shared__ Real ofWarps[maxBlockThreads / warpLanes][normCount];
    Real values[normCount] = {own.update, own.residual, own.error, own.negatedLowest, own.highest};
    WARPFIELD_UNROLL
    for (int norm = 0; norm < normCount; ++norm) {
        for (int distance = warpLanes / 2; distance > 0; distance /= 2)
            values[norm] = fmax(values[norm], __shfl_xor_sync(wholeWarp, values[norm], distance));
        if (threadIdx.x % warpLanes == 0)
            ofWarps[threadIdx.x / warpLanes][norm] = values[norm];
    }
    __syncthreads();

    // From here on there is one thread for each norm.
    const int norm = static_cast<int>(threadIdx.x);
    constexpr unsigned theirLanes = (1U << normCount) - 1;
    if (norm >= normCount)
        return;
    Real largest = ofWarps[0][norm];
    for (unsigned warp = 1; warp < blockDim.x / warpLanes; ++warp)
        largest = fmax(largest, ofWarps[warp][norm]);
    maxima->raise(norm, largest);
    __threadfence();
    __syncwarp(theirLanes);
    if (__any_sync(theirLanes, norm == 0 && atomicInc(&maxima->blocksDone, blocks - 1) == blocks - 1)) {
        double* field = reinterpret_cast<double*>(result) + norm;
        const double value = maxima->take(norm);
        *field = field == &result->lowest ? -value : value;
    }
}

} // namespace warpfield::relax
// NOLINTEND(modernize-avoid-c-arrays)
