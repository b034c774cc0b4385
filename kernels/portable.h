// The one macro that lets the physics compile for the CPU and the GPU alike.
#pragma once

#include <cmath>

#ifdef __CUDACC__
#define WARPFIELD_HD __host__ __device__ __forceinline__
#define WARPFIELD_UNROLL _Pragma("unroll")
#else
#define WARPFIELD_HD [[gnu::always_inline]] inline
#define WARPFIELD_UNROLL
#endif

namespace warpfield {

/// factor·a + b for a power of two. The product is exact, so fusing the two operations changes no bit.
template <typename Real, typename Value>
WARPFIELD_HD Value exactMulAdd(Real factor, const Value& a, const Value& b) {
#ifdef __CUDA_ARCH__
    return fma(factor, a, b);
#else
    return factor * a + b;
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
