// The one macro that lets the physics compile for the CPU and the GPU alike.
#pragma once

#include <atomic>
#include <cmath>

#ifdef __CUDACC__
#define WARPFIELD_HD __host__ __device__ __forceinline__
#define WARPFIELD_RARE __host__ __device__ __attribute__((noinline))
#else
#define WARPFIELD_HD [[gnu::always_inline]] inline
#define WARPFIELD_RARE [[gnu::noinline, gnu::cold]]
#endif

#ifdef __CUDA_ARCH__
#define WARPFIELD_UNROLL _Pragma("unroll")
#else
#define WARPFIELD_UNROLL
#endif

namespace warpfield {

/// factor·a + b, fused on the GPU only. If the factor is a power of two, that changes no bit.
template <typename Real, typename Value>
WARPFIELD_HD Value mulAdd(Real factor, const Value& a, const Value& b) {
#ifdef __CUDA_ARCH__
    return fma(factor, a, b);
#else
    return factor * a + b;
#endif
}

/// Adds to a counter that other threads add to as well.
WARPFIELD_HD void addAtomically(unsigned long long& counter, unsigned long long amount) {
#ifdef __CUDA_ARCH__
    atomicAdd(&counter, amount);
#else
    std::atomic_ref(counter).fetch_add(amount, std::memory_order_relaxed);
#endif
}

template <typename Integer>
WARPFIELD_HD constexpr Integer divideUp(Integer count, Integer size) {
    return (count + size - 1) / size;
}

template <typename Integer>
WARPFIELD_HD constexpr Integer roundUp(Integer count, Integer size) {
    return divideUp(count, size) * size;
}

} // namespace warpfield
