// The grammar of the random kernels. As in Csmith (Yang, Chen, Eide and Regehr, 2011), every rule guards
// itself, so that whatever is derived has no undefined behaviour. Nor has it a race, and no result depends on
// the order of atomics or on the bits of a NaN.
//
//   $i $u $l $w $f $d $b   An int, unsigned, long long, unsigned long long, float, double or bool.
//   $x                     Any of the first six.
//   $A $S $C               An assignment; statements of one thread; statements of the whole block.
//   $n $N                  A number from 1 to 7; an odd number below 1000.
//   $c                     Eight cells that no other statement uses.
//   @(a b c)               One of these words.
//
// An expression takes one line, and blank lines part statements.
#pragma once

namespace warpfield::test::grammar {

inline constexpr auto prelude = R"(using ushort = unsigned short;
using Long = long long;
using Wide = unsigned long long;

__constant__ int primes[8] = {2, -3, 5, -7, 11, -13, 17, -19};
__constant__ float weights[256];
__device__ const double roots[2][3] = {{1.25, -0.1, 3e10}, {-0.0, 7, 1e-5}};

struct State { int i, j; unsigned u, v; Long l; Wide w; float f, g; double d, e; };
struct Mixed { signed char tag; double weight; short counts[3]; float2 place; };

template <typename T> __device__ Wide bitsOf(T x) { return x; }
__device__ Wide bitsOf(float x) { return isnan(x) ? 1 : __float_as_uint(x); }
__device__ Wide bitsOf(double x) { return isnan(x) ? 1 : __double_as_longlong(x); }
template <typename T> __device__ void mix(Wide& h, T x) { h = h * 0x9e3779b97f4a7c15 + bitsOf(x); }
template <typename T> __device__ T divisor(T x) { return x == 0 || x == T(-1) ? 3 : x; }
template <typename T> __device__ T within(T x, T low, T high) { return x > low ? (x < high ? x : high) : low; }
template <typename T> __device__ T number(T x) { return isnan(x) ? 1 : x; }

template <int N> __device__ unsigned power(unsigned x) {
if constexpr (N == 0) return 1;
else return x * power<N - 1>(x);
}

__device__ __noinline__ unsigned tree(unsigned x, unsigned depth) {
if (depth < 2) return x + depth;
return tree(x * 3, depth - 1) * 5 ^ tree(x >> 1, depth - 2);
}

__device__ __noinline__ Mixed turned(Mixed m, unsigned k) {
m.counts[k % 3] ^= m.tag;
m.place = make_float2(m.place.y, -m.place.x);
m.weight /= 3;
return m;
}

__device__ __noinline__ Wide fetched(const Wide* anywhere) { return *anywhere; }
__device__ __noinline__ void bump(Wide* anywhere, Wide by) { *anywhere += by; }
)";

inline constexpr auto signature = R"(
__global__ void randomKernel(Wide* results, float* singleResults, double* doubleResults,
    Wide* cells, float* singleSums, double* doubleSums, Wide* scratch,
    const Wide* __restrict__ integers, const float* singles, const double* doubles,
    signed char tiny, unsigned short small, Long large, float scale, double offset) {
)";

/// `t` is the thread's number in its block, `id` that in the grid, and `all` the lanes of its warp.
inline constexpr auto opening = R"(extern __shared__ Wide pool[];
const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
const unsigned id = block * blockThreads + t;
const unsigned threads = gridDim.x * gridDim.y * gridDim.z * blockDim.x * blockDim.y * blockDim.z;
const unsigned lane = t % warpSize;
const unsigned lanes = min(32u, blockThreads - (t - lane));
const unsigned all = ~0u >> (32 - lanes);
int i = integers[id % 256], j = tiny + (int)t;
unsigned u = integers[id * 3 % 256] >> 7, v = small * id;
Long l = large ^ integers[id * 5 % 256];
Wide w = integers[id * 7 % 256], h = 0;
float f = singles[id % 256], g = scale * j;
double d = doubles[id % 256], e = offset / (1 + t);
)";

/// Fresh inputs keep the variables from sinking into zeros and NaNs.
inline constexpr auto reloads = R"(@(i j u v) = integers[(id * $N + $N) % 256];
@(l w) = integers[(id * $N + $N) % 256];
@(f g) = singles[(id * $N + $N) % 256];
@(d e) = doubles[(id * $N + $N) % 256];
)";

inline constexpr auto ints = R"(
(int)$u
(int)$l
(int)(@(char short))$i
(int)(signed char)$w
((short)$i @(+ - * / %) (short)divisor((short)$i))
((signed char)$i * (unsigned char)$u - (short)$i)
($i @(/ %) divisor($i))
($i @(/ %) @(2 7 -8 1000 -65537))
($i @(& | ^) $i)
($i >> ($u & 31))
((short)$i >> $n)
(-($i | 1))
abs($i | 1)
@(min max __mulhi __hadd __rhadd)($i, $i)
__mul24($i % 40000, (short)$i)
@(__clz __ffs)($i)
@(__clzll __ffsll)($l)
__popc($u)
__popcll($w)
__dp4a($i, $i, $i >> 1)
@(__dp2a_lo __dp2a_hi)($i, $i, (int)(short)$i)
__float2int_@(rn rz ru rd)($f)
__double2int_@(rn rz ru rd)($d)
(int)within($f, -2e9f, 2e9f)
(int)(short)within($d, -32768.0, 32767.0)
(int)(signed char)within($f, -128.0f, 127.0f)
@(__double2hiint __double2loint)(number($d))
ilogbf($f)
primes[$u % 8]
(int)$b
($b ? $i : $i)
)";

inline constexpr auto unsigneds = R"(
(unsigned)$i
(unsigned)($w >> @(0 13 32 47))
(unsigned)(unsigned @(char short))$u
($u @(+ - * & | ^) $u)
($u * $u + $u)
($u @(+ - * & | ^) @(1u 255u 0x8000u 0x9e3779b9u 0xffff0000u))
(~$u)
($u @(/ %) divisor($u))
($u @(/ %) @(3u 16u 641u 0x80000001u))
(unsigned)((unsigned short)$u @(/ %) divisor((unsigned short)$u))
(unsigned)((unsigned char)$u @(/ %) @(3 10))
($u @(<< >>) ($u & 31))
($u >> $n & @(1u 15u 0x3ffu))
@(min max __umulhi __umul24 __uhadd __urhadd)($u, $u)
__brev($u)
__byte_perm($u, $u, $u & 0x7777)
__funnelshift_@(l lc r rc)($u, $u, $u % 70)
__sad($i, $i, $u)
@(__usad __dp4a)($u, $u, $u)
__float2uint_@(rn rz ru rd)($f)
__double2uint_@(rn rz ru rd)($d)
(unsigned)(unsigned char)within($f, 0.0f, 255.0f)
__float_as_uint(number($f))
power<$n>($u)
($b ? $u : $u)
)";

inline constexpr auto longs = R"(
(Long)$i
(Long)$w
(Long)(short)$u
((Long)$i * $i)
((Long)$i * $i + $i)
($l / 2 @(+ -) $l / 3)
($l @(/ %) divisor($l))
($l @(/ %) @(3 -16 10000000019))
($l >> ($u & 63))
llabs($l | 1)
@(min max __mul64hi)($l, $l)
__float2ll_@(rn rz ru rd)($f)
__double2ll_@(rn rz ru rd)($d)
@(llrint llround)(within($d, -1e18, 1e18))
__double_as_longlong(number($d))
($b ? $l : $l)
)";

inline constexpr auto wides = R"(
(Wide)$u
(Wide)$l
((Wide)$u * $u)
((Wide)$u << 32 | $u)
($w @(+ - * & | ^) $w)
($w * $w + $w)
($w @(/ %) divisor($w))
($w @(/ %) @(7 4096 0x123456789))
($w @(<< >>) ($u & 63))
(w << 17 | w >> 47)
@(min max __umul64hi)($w, $w)
__brevll($w)
__float2ull_@(rn rz ru rd)($f)
__double2ull_@(rn rz ru rd)($d)
($b ? $w : ~$w)
)";

inline constexpr auto floats = R"(
($f @(+ - * /) $f)
($f * $f @(+ -) $f)
($f @(+ - * /) @(0.1f 3.0f -2.0f 1e-38f 1e30f))
(-$f)
(1 / $f)
@(fminf fmaxf fdimf nextafterf atan2f hypotf)($f, $f)
copysignf($f, number($f))
__f@(add sub mul div)_@(rn rz ru rd)($f, $f)
__f@(add sub mul div)_@(rz ru rd)($f, $f)
__fmaf_@(rn rz ru rd)($f, $f, $f)
__f@(sqrt rcp)_@(rn rz ru rd)($f)
@(fabsf sqrtf __saturatef)($f)
@(floorf ceilf truncf rintf roundf)($f)
@(logf log2f log10f log1pf sinpif cospif logbf)($f)
ldexpf($f, $i % 150)
(float)$x
__int2float_@(rn rz ru rd)($i)
__uint2float_@(rn rz ru rd)($u)
__ll2float_@(rn rz ru rd)($l)
__ull2float_@(rn rz ru rd)($w)
__double2float_@(rn rz ru rd)($d)
(float)(@(short char))$i
__uint_as_float($u & ~0x800000u)
weights[$u % 256]
($b ? $f : $f)
)";

inline constexpr auto doubles = R"(
($d @(+ - * /) $d)
($d * $d @(+ -) $d)
($d @(+ - * /) @(0.1 3.0 -2.0 1e-308 1e300))
(-$d)
(1 / $d)
@(fmin fmax fdim nextafter)($d, $d)
copysign($d, number($d))
__d@(add sub mul div)_@(rn rz ru rd)($d, $d)
__d@(add sub mul div)_@(rz ru rd)($d, $d)
__fma_@(rn rz ru rd)($d, $d, $d)
__d@(sqrt rcp)_@(rn rz ru rd)($d)
@(fabs sqrt)($d)
@(floor ceil trunc rint round)($d)
ldexp($d, $i % 1100)
(double)$x
(double)$f
__ll2double_@(rn rz ru rd)($l)
__ull2double_@(rn rz ru rd)($w)
__hiloint2double($i & ~0x100000, $i)
roots[$u % 2][$u % 3]
($b ? $d : $d)
)";

inline constexpr auto bools = R"(
($i @(< <= > >= == !=) $i)
($u @(< <= > >=) $u)
($u % 4 @(== != <) $u % 4)
($l @(< <= > >= == !=) $l)
($w @(< <= > >=) $w)
((short)$i @(< >=) (signed char)$i)
($f @(< <= > >= == !=) $f)
($d @(< <= > >= == !=) $d)
!($f @(< <= > >=) $f)
!($d @(< <= > >=) $d)
(bool)@(isnan isinf isfinite)(@($f $d))
(bool)signbit(number(@($f $d)))
($b @(&& || !=) $b)
)";

inline constexpr auto assignments = R"(
mix(h, @(i j) = $i);
mix(h, @(u v) = $u);
mix(h, l = $l);
mix(h, w = $w);
mix(h, @(f g) = $f);
mix(h, @(d e) = $d);
)";

/// These may stand in any function.
inline constexpr auto statements = R"(
if ($b) {
$S
}

if ($b) {
$S
} else if ($b) {
$A
} else {
$S
}

switch ($u % 11) {
case 0: $A break;
case 1: $A
case 2: $A break;
case 3: case 7: h ^= $N; break;
case 4: h += u; break;
case 5: {
$S
break;
}
case 6: h *= $N; break;
default: $A
}

for (unsigned k = 0, end = $u % 6; k < end; ++k) {
v += k;
if ($b) continue;
$S
if ($b && $b) break;
$A
}

{
int left = $n;
do {
$S
} while (--left > 0 && $b);
}

for (unsigned bits = $u & 0x10421; bits != 0; bits &= bits - 1) {
mix(h, j = __ffs(bits));
$A
}

{
@(char short int Long) local[8];
for (int k = 0; k < 8; ++k) local[k] = u * k + v;
local[$u % 8] ^= $i;
mix(h, i = local[$u % 8]);
}

{
@(float double) local[2][3] = {{f, g, 1}, {-f}};
local[$u % 2][$u % 3] += $f;
mix(h, d = local[$u % 2][$u % 3]);
}

{
const Mixed m = turned({(signed char)$i, $d, {(short)i, (short)j, -$N}, {f, $f}}, $u);
mix(h, m.counts[$u % 3] + m.tag);
mix(h, g = m.place.x - m.place.y);
mix(h, e = m.weight);
}

mix(h, u = tree($u, $u % 5));

mix(h, f = @(sinf cosf)($f * @(1 1e6f 1e25f)));

mix(h, d = @(sin cos)($d * @(1 1e10 1e200)));

mix(h, e = @(exp exp2 exp10 expm1 sinh sinpi cospi logb)($d));

mix(h, d = @(atan2 fmod remainder)(within($d, -1e30, 1e30), $d));

{
int exponent = 0;
float whole = 0;
mix(h, frexp(within($d, -1e300, 1e300), &exponent));
mix(h, modff($f, &whole));
mix(h, whole + exponent);
}
)";

/// These stand only in the kernel. Each thread owns two elements of `scratch`.
inline constexpr auto kernelStatements = R"(
mix(h, @(inlined apart)({i, j, u, v, l, w, f, g, d, e}));

{
Wide (*const functions[])(State) = {inlined, apart};
mix(h, functions[$u % 2]({j, i, v, u, l, w, g, f, e, d}));
}

{
const float4 four = ((const float4*)singles)[$u % 64];
const double2 two = ((const double2*)doubles)[$u % 128];
mix(h, f = four.x * four.w - four.y / four.z);
mix(h, d = two.x - two.y);
}

{
const auto four = ((const @(char4 uchar4 short4 ushort4 int4 uint4)*)integers)[$u % 128];
mix(h, four.x); mix(h, four.y); mix(h, four.z); mix(h, i = four.w);
}

mix(h, l = @(__ldg __ldcg __ldcs)((const @(char short int unsigned Long)*)integers + $u % 256));

((uint4*)scratch)[id] = make_uint4($u, u, v, $u);
((unsigned char*)scratch)[16 * id + $u % 16] = $u;
mix(h, w = scratch[2 * id + $u % 2]);

((volatile Wide*)scratch)[2 * id] = $w;
@(__threadfence __threadfence_block)();
mix(h, ((volatile int*)scratch)[4 * id + $u % 4]);

{
Wide own = w;
Wide* const either = $b ? &own : scratch + 2 * id;
bump(either, $w);
mix(h, fetched(either) ^ own);
}

atomic@(Add Sub Min Max And Or Xor)((int*)($c) + $u % 16, $i);

atomic@(Add Min Max Or Xor)((unsigned*)($c) + $u % 16, $u);

atomic@(Inc Dec)((unsigned*)($c) + $u % 16, $N);

atomic@(Add Min Max And Or Xor)($c + $u % 8, $w);

atomic@(Min Max)((Long*)($c) + $u % 8, $l);

atomicAdd(@(singleSums doubleSums) + $u % 8, $i % 16);

mix(h, atomicExch(scratch + 2 * id, $w));
mix(h, atomicCAS(scratch + 2 * id, $b ? w : scratch[2 * id], $w));
mix(h, atomicAdd(scratch + 2 * id, $w));

{
using Cell = @(ushort unsigned Wide);
Cell* const cell = (Cell*)($c) + id % 8;
const Wide factor = $w | 1;
for (Cell guess = 0, seen; (seen = atomicCAS(cell, guess, (Cell)(guess * factor))) != guess;)
    guess = seen;
}
)";

/// Every thread of the block reaches these, and they leave shared memory free for the next.
inline constexpr auto collectives = R"(
{
__shared__ @(char short int Long) tile[blockThreads];
tile[t] = $l;
__syncthreads();
mix(h, l = tile[$u % blockThreads]);
__syncthreads();
}

{
__shared__ float4 tile[blockThreads];
tile[t] = make_float4($f, f, g, t);
__syncthreads();
const float4 other = tile[(t + $N) % blockThreads];
mix(h, g = other.x + other.y * other.z - other.w);
__syncthreads();
}

{
__shared__ @(float double) tile[blockThreads];
tile[t] = $f;
for (unsigned reach = 128; reach > 0; reach /= 2) {
__syncthreads();
if (t < reach && t + reach < blockThreads) tile[t] += tile[t + reach];
}
__syncthreads();
mix(h, tile[t]);
__syncthreads();
}

pool[t] = $w;
bump(pool + t, u);
__syncthreads();
mix(h, w = fetched($b ? pool + $u % blockThreads : integers + t));
mix(h, ((short*)pool)[$u % (4 * blockThreads)]);
__syncthreads();

scratch[2 * id + 1] = $w;
__syncthreads();
mix(h, w = scratch[2 * (id - t + $u % blockThreads) + 1]);
__syncthreads();

{
using Cell = @(int unsigned Wide);
__shared__ Cell bins[5];
for (unsigned k = t; k < 5; k += blockThreads) bins[k] = $w;
__syncthreads();
if ($b) atomic@(Add Min Max And Or Xor)(bins + $u % 5, (Cell)$w);
__syncthreads();
mix(h, bins[t % 5]);
__syncthreads();
}

{
__shared__ unsigned counter;
__shared__ @(float double) sum;
if (t == 0) counter = sum = $n;
__syncthreads();
atomic@(Inc Dec Sub)(&counter, $N);
atomicAdd(&sum, $i % 100);
__syncthreads();
mix(h, counter + (double)sum);
__syncthreads();
}

{
__shared__ unsigned own[blockThreads];
own[t] = u;
mix(h, atomicCAS(own + t, $b ? u : v, $u));
mix(h, atomicExch(own + t, $u));
mix(h, own[t]);
}

mix(h, j = __syncthreads_count($b));

mix(h, __syncthreads_or($b && t == $n) != 0);
mix(h, __syncthreads_and($b || t != $n) != 0);

pool[t] = $w;
__syncwarp(all);
mix(h, pool[t - lane + $u % lanes]);
__syncwarp(all);

mix(h, __shfl_sync(all, $x, $u % lanes));
mix(h, __shfl_up_sync(all, $x, $n, @(8 16 32)));

if (lanes == 32) {
mix(h, __shfl_@(down xor)_sync(all, $x, @(1 2 5 16 31), @(2 4 8 16 32)));
mix(h, __shfl_sync(all, $x, $u % 64, @(2 4 8 16 32)));
for (int reach = 16; reach > 0; reach /= 2) f += __shfl_@(down xor)_sync(all, f, reach);
mix(h, f);
}

mix(h, u = __ballot_sync(all, $b));
mix(h, __any_sync(all, $b && lane == $n) != 0);
mix(h, __all_sync(all, $b || lane != $n) != 0);
mix(h, __uni_sync(all, $b && lane == $n) != 0);

{
int same = 0;
mix(h, v = __match_any_sync(all, @($u $w) % 5));
mix(h, __match_all_sync(all, @($u $w) % 2 * (lane == $n), &same));
mix(h, same != 0);
}

#if __CUDA_ARCH__ >= 800
mix(h, __reduce_@(add min max and or xor)_sync(all, $u));
mix(h, __reduce_@(add min max)_sync(all, $i >> 5));
#endif

{
const bool chosen = $b;
const unsigned some = __ballot_sync(all, chosen);
if (chosen) {
$S
mix(h, __shfl_sync(some, $x, __ffs(some) - 1));
mix(h, __ballot_sync(some, $b));
} else {
__syncwarp(all & ~some);
mix(h, __shfl_sync(all & ~some, $x, 31 - __clz(all & ~some)));
}
}

{
const unsigned peers = __match_any_sync(all, $u % 3);
mix(h, __shfl_sync(peers, $x, __ffs(peers) - 1));
}

for (unsigned round = 0; round <= (block + $n) % 3; ++round) {
$S
$C
}

if ((block + $n) % 2 == 0) {
$C
} else {
$C
}
)";

/// CUDA's guide puts each within 4 ulp of the truth, on these arguments.
inline constexpr auto approximateFloats = R"(
@(expf exp2f exp10f expm1f tanf sinhf coshf tanhf atanf asinhf)($f)
@(cbrtf rcbrtf rsqrtf erff erfcf acoshf)($f)
@(asinf acosf atanhf)(within($f / 8, -1.0f, 1.0f))
@(powf fmodf remainderf)(fabsf($f), $f)
@(__logf __log2f)(2 + fabsf($f))
3 + @(__sinf __cosf)(within($f, -3.0f, 3.0f))
__expf(within($f, -1.5f, 1.5f))
__fdividef(within($f, 1e-9f, 1e9f), within($f, 1e-9f, 1e9f))
)";

inline constexpr auto approximateDoubles = R"(
@(log log2 log10 log1p acosh rsqrt)(fabs($d))
@(tan cosh tanh atan asinh cbrt rcbrt erf)($d)
@(asin acos atanh)(within($d / 8, -1.0, 1.0))
@(pow hypot)(fabs($d), $d)
)";

/// Eight positive terms in any order are within 4 ulp of their sum.
inline constexpr auto unorderedSums = R"(if (id % (threads / 8) == 0 && id / (threads / 8) < 8) {
atomicAdd(singleSums + 8, within($f, 0.1f, 9.0f));
atomicAdd(doubleSums + 8, within($d, 0.1, 9.0));
}
)";

} // namespace warpfield::test::grammar
