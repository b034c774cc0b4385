#include "engine/simulations/kernel/toolchain/standard_headers.h"

#include <QStringList>

#include <array>

namespace warpfield {
namespace {

constexpr auto emptyHeaders =
    "cuda.h cuda_runtime.h cuda_runtime_api.h device_launch_parameters.h device_functions.h "
    "device_atomic_functions.h math_functions.h math_constants.h vector_types.h vector_functions.h "
    "builtin_types.h driver_types.h cuda_profiler_api.h assert.h float.h inttypes.h limits.h math.h "
    "stdbool.h "
    "stddef.h stdint.h stdio.h stdlib.h string.h time.h unistd.h sys/time.h cassert cfloat cinttypes climits "
    "cmath cstddef cstdint cstdio cstdlib cstring ctime algorithm array chrono fstream functional "
    "initializer_list iomanip iostream limits memory numeric random sstream stdexcept string type_traits "
    "utility vector";

constexpr auto preludeConstants = R"(
#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define CHAR_MIN SCHAR_MIN
#define CHAR_MAX SCHAR_MAX
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MAX 9223372036854775807LL
#define LLONG_MIN (-LLONG_MAX - 1)
#define ULLONG_MAX 18446744073709551615ULL
#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL
#define FLT_MIN 1.17549435e-38f
#define FLT_MAX 3.40282347e+38f
#define FLT_EPSILON 1.19209290e-7f
#define DBL_MIN 2.2250738585072014e-308
#define DBL_MAX 1.7976931348623157e+308
#define DBL_EPSILON 2.2204460492503131e-16
#define INFINITY __builtin_bit_cast(float, 0x7f800000)
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)
#define NAN __builtin_bit_cast(float, 0x7fc00000)
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define CUDART_PI M_PI
#define CUDART_PI_F 3.141592654f
#define CUDART_INF HUGE_VAL
#define CUDART_INF_F INFINITY
#define CUDART_NAN_F NAN
)";

constexpr auto preludeLibrary = R"(
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
namespace std {
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long int64_t, intptr_t;
typedef unsigned long uint64_t, uintptr_t;

template <class A, class B> constexpr bool is_same_v = false;
template <class A> constexpr bool is_same_v<A, A> = true;
template <class A, class B> struct is_same { static constexpr bool value = is_same_v<A, B>; };
template <class T> constexpr bool is_floating_point_v = is_same_v<const T, const float> || is_same_v<const T, const double>;
template <class T> constexpr bool is_integral_v = !__is_class(T) && !__is_enum(T) && requires(T n) { n % n; };

template <class T> __device__ constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> __device__ constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T> __device__ constexpr const T& clamp(const T& x, const T& low, const T& high) {
    return x < low ? low : high < x ? high : x;
}
template <class T> __device__ constexpr void swap(T& a, T& b) { T held = a; a = b; b = held; }

template <class T> struct numeric_limits {
    static constexpr bool is_signed = T(-1) < T(0);
    __device__ static constexpr T max() { return T(ULLONG_MAX >> (64 - 8 * sizeof(T) + is_signed)); }
    __device__ static constexpr T min() { return T(~max()); }
    __device__ static constexpr T lowest() { return min(); }
};
template <class T> requires is_floating_point_v<T> struct numeric_limits<T> {
    static constexpr bool is_signed = true;
    __device__ static constexpr T max() { return T(sizeof(T) == 4 ? FLT_MAX : DBL_MAX); }
    __device__ static constexpr T min() { return T(sizeof(T) == 4 ? FLT_MIN : DBL_MIN); }
    __device__ static constexpr T lowest() { return -max(); }
    __device__ static constexpr T epsilon() { return T(sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON); }
    __device__ static constexpr T infinity() { return INFINITY; }
    __device__ static constexpr T quiet_NaN() { return NAN; }
};
}
using std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t, std::int64_t,
    std::uint64_t, std::intptr_t, std::uintptr_t;
)";

constexpr auto unaryMaths =
    "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs "
    "floor lgamma llrint llround log log10 log1p log2 lrint lround nearbyint rint round "
    "sin sinh sqrt tan tanh tgamma trunc";
constexpr auto binaryMaths = "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder";
constexpr auto otherBuiltIns = "abs labs llabs fma fmaf frexp frexpf ldexp ldexpf modf modff isfinite isinf "
                               "isnan signbit memcpy memset printf size_t ptrdiff_t";

/// `pattern` once for each of `names`.
QString forEachName(const QString& names, const QString& pattern) {
    QString text;
    for (const QString& name : names.split(' '))
        text += pattern.arg(name) + '\n';
    return text;
}

/// Where NVRTC would find a call ambiguous, as in sqrt(2) or fmax(1.0f, 0.0), <cmath> takes doubles.
std::string preludeText() {
    const QString wholeArgument = "template <class T> requires std::is_integral_v<T> "
                                  "__device__ auto %1(T x) { return %1(double(x)); }";
    const QString mixedArguments =
        "template <class A, class B> requires (std::is_integral_v<A> && std::is_integral_v<B>) || "
        "(std::is_floating_point_v<A> && std::is_floating_point_v<B>) "
        "__device__ double %1(A a, B b) { return %1(double(a), double(b)); }";
    return (QString(preludeConstants) + preludeLibrary + forEachName(unaryMaths, wholeArgument) +
            forEachName(binaryMaths, mixedArguments) +
            forEachName(QString(unaryMaths) + ' ' + binaryMaths, "namespace std { using ::%1, ::%1f; }") +
            forEachName(otherBuiltIns, "namespace std { using ::%1; }"))
        .toStdString();
}

struct MissingLibrary {
    const char* prefix; ///< Of its headers.
    const char* name;
    const char* instead;
};

constexpr auto missingLibraries = std::to_array<MissingLibrary>({
    {"cooperative_groups", "cooperative groups", "Use __syncthreads(), __syncwarp() and the shuffles"},
    {"cuda_fp16", "half precision", "Use float"},
    {"cuda_bf16", "half precision", "Use float"},
    {"mma.h", "tensor cores", "Write the product as a loop"},
    {"thrust/", "Thrust", "Write the loop in the kernel"},
    {"cub/", "CUB", "Write the reduction or the scan with shared memory and shuffles"},
    {"curand", "cuRAND", "Write a small generator as a __device__ function, with a state for each thread"},
    {"cublas", "cuBLAS", "Write the product in the kernel"},
    {"cuda/", "libcu++", "Use the built-in functions, such as atomicAdd() and __syncthreads()"},
});

} // namespace

const std::map<std::string, std::string>& standardHeaders() {
    static const auto headers = [] {
        std::map<std::string, std::string> all{{preludeName, preludeText()}};
        for (const QString& name : QString(emptyHeaders).split(' '))
            all[name.toStdString()] = "";
        return all;
    }();
    return headers;
}

QString whyNotIncluded(const QString& header) {
    for (const auto& [prefix, name, instead] : missingLibraries)
        if (header.startsWith(prefix))
            return QString("%1 cannot be included, as the workshop does not have %2. %3.")
                .arg(header, name, instead);
    return QString("%1 cannot be included: a kernel is one file, with only the usual headers of C, C++ and "
                   "CUDA. Leave this line out, and copy in what the kernel needs.")
        .arg(header);
}

} // namespace warpfield
