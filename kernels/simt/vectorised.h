// Compiles a function a second time for AVX2 with fused multiply-adds, and takes that where the CPU has them.
#pragma once

namespace warpfield::simt {

#ifdef __x86_64__

template <auto function, typename Result, typename... Arguments>
[[gnu::target("avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]] Result withAvx2(Arguments... arguments) {
    return function(arguments...);
}

template <auto function, typename Result, typename... Arguments>
auto widestOf(Result (*plain)(Arguments...)) {
    __builtin_cpu_init();
    const bool hasAvx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
    return hasAvx2 ? &withAvx2<function, Result, Arguments...> : plain;
}

template <auto function>
auto vectorised() {
    return widestOf<function>(function);
}

#else

template <auto function>
auto vectorised() {
    return function;
}

#endif

} // namespace warpfield::simt
