// Arithmetic on floats and doubles. What PTX calls approximate is rounded correctly here, and so differs from
// a GPU's result by the GPU's own error.
#include "kernels/simt/operations/rounding.h"

namespace warpfield::simt {
namespace {

/// `make` gives the routine for a zero of the statement's type.
template <typename Make>
void arithmetic(Decoding& statement, int flops, const Make& make) {
    const Rounding rounding(statement);
    const Scalar type = statement.takeType();
    if (!isFloating(type))
        statement.refuse();
    const auto input = [&](std::size_t index) {
        return index < statement.operands() ? rounding.in(index, type) : noSlot;
    };
    rounding.emit(withFloat(type, make), type, {rounding.in(1, type), input(2), input(3)});
    statement.countFlops(type, flops);
}

void multiplyAdd(Decoding& statement) {
    arithmetic(statement, 2, []<typename T>(T) {
        return simd([](T a, T b, T c) { return canonical(std::fma(a, b, c)); });
    });
}

void divide(Decoding& statement) {
    if (statement.take("approx")) // It multiplies by a reciprocal, which is 0 for a huge divisor.
        return arithmetic(statement, 1, []<typename T>(T) {
            return simd([](T a, T b) {
                return canonical(std::abs(b) > 0x1p126F ? a * std::copysign(T{}, b) : a / b);
            });
        });
    statement.take("full");
    arithmetic(statement, 1, []<typename T>(T) { return simd([](T a, T b) { return canonical(a / b); }); });
}

/// The rough reciprocals of doubles read and write only the upper 32 bits.
double upperHalf(double value) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(flushedToZero(value)) >> 32 << 32);
}

template <double (*function)(double)>
void reciprocal(Decoding& statement) {
    if (statement.take("approx") && statement.has("ftz") && statement.has("f64"))
        return arithmetic(statement, 1, [](auto) {
            return scalar([](double a) {
                return std::isnan(a) ? std::bit_cast<double>(0x7fffffffULL << 32)
                                     : upperHalf(function(upperHalf(a)));
            });
        });
    arithmetic(statement, 1, []<typename T>(T) {
        return simd([](T a) { return canonical(static_cast<T>(function(a))); });
    });
}

template <double (*function)(double)>
void special(Decoding& statement) {
    statement.take("approx");
    arithmetic(statement, 1, []<typename T>(T) {
        Routine routine = scalar([](T a) { return canonical(static_cast<T>(function(a))); });
        routine.cost *= 4;
        return routine;
    });
}

double inverse(double a) {
    return 1 / a;
}
double inverseRoot(double a) {
    return 1 / std::sqrt(a);
}
double sine(double a) {
    return std::sin(a);
}
double cosine(double a) {
    return std::cos(a);
}
double binaryLog(double a) {
    return std::log2(a);
}
double binaryPower(double a) {
    return std::exp2(a);
}
double hyperbolicTangent(double a) {
    return std::tanh(a);
}

/// A NaN gives way to a number, and -0 is less than +0.
template <bool greater>
void extreme(Decoding& statement) {
    arithmetic(statement, 1, []<typename T>(T) {
        return simd([](T a, T b) {
            const bool less = a == b ? std::copysign(T{1}, a) < 0 : a < b;
            return canonical(std::isnan(a) ? b : std::isnan(b) || less != greater ? a : b);
        });
    });
}

const Decoders floatDecoders{
    {"add",
     [](Decoding& s) {
         arithmetic(s, 1, []<typename T>(T) { return simd([](T a, T b) { return canonical(a + b); }); });
     }},
    {"sub",
     [](Decoding& s) {
         arithmetic(s, 1, []<typename T>(T) { return simd([](T a, T b) { return canonical(a - b); }); });
     }},
    {"mul",
     [](Decoding& s) {
         arithmetic(s, 1, []<typename T>(T) { return simd([](T a, T b) { return canonical(a * b); }); });
     }},
    {"neg",
     [](Decoding& s) {
         arithmetic(s, 0, []<typename T>(T) { return simd([](T a) { return canonical(-a); }); });
     }},
    {"abs",
     [](Decoding& s) {
         arithmetic(s, 0, []<typename T>(T) { return simd([](T a) { return canonical(std::abs(a)); }); });
     }},
    {"copysign",
     [](Decoding& s) {
         arithmetic(s, 0, []<typename T>(T) { return simd([](T a, T b) { return std::copysign(b, a); }); });
     }},
    {"sqrt",
     [](Decoding& s) {
         s.take("approx");
         arithmetic(s, 1, []<typename T>(T) { return simd([](T a) { return canonical(std::sqrt(a)); }); });
     }},
    {"fma", multiplyAdd},
    {"mad", multiplyAdd},
    {"div", divide},
    {"min", extreme<false>},
    {"max", extreme<true>},
    {"rcp", reciprocal<inverse>},
    {"rsqrt", reciprocal<inverseRoot>},
    {"sin", special<sine>},
    {"cos", special<cosine>},
    {"lg2", special<binaryLog>},
    {"ex2", special<binaryPower>},
    {"tanh", special<hyperbolicTangent>},
};

} // namespace

bool decodeFloatOperation(Decoding& statement) {
    return (statement.has("f32") || statement.has("f64")) && decodeBy(floatDecoders, statement);
}

} // namespace warpfield::simt
