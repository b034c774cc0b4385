// The one clock that all multiprocessors share. On many cards it ticks only once in a microsecond.
#pragma once

namespace warpfield::cuda {

using Nanoseconds = unsigned long long;

__device__ inline Nanoseconds gpuClock() {
    Nanoseconds now = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)::"memory");
    return now;
}

} // namespace warpfield::cuda
