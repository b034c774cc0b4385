// Arithmetic on integers. It wraps round, so it is done without a sign wherever that gives the same bits.
#include "kernels/simt/operations/decoding.h"

#include <algorithm>
#include <limits>

namespace warpfield::simt {
namespace {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

template <typename T>
using Unsigned = std::make_unsigned_t<T>;

/// Twice as wide as T.
template <typename T>
using Double = std::conditional_t<sizeof(T) == 4, std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>,
                                  std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>>;

template <typename Make>
void signAware(Decoding& statement, const Make& make) {
    const Scalar type = statement.takeType();
    statement.emitPlain(withInteger(type, make), type);
}

Routine addition(Scalar type) {
    return withBits(type, []<typename T>(T) { return simd([](T a, T b) { return a + b; }); });
}

/// a + b, or a - b, with the carry or borrow of the statement before it if `chained`, and leaving one for
/// .cc.
template <bool subtracts>
void sum(Decoding& statement, Scalar type, Slot a, Slot b, bool chained) {
    const Slot out = statement.out(0, type);
    const bool leavesCarry = statement.take("cc");
    if (statement.take("sat")) {
        if (type != Scalar::I32)
            statement.refuse();
        statement.emit(scalar([](int32_t x, int32_t y) {
                           using Limits = std::numeric_limits<int32_t>;
                           return static_cast<int32_t>(std::clamp<int64_t>(
                               subtracts ? int64_t{x} - y : int64_t{x} + y, Limits::min(), Limits::max()));
                       }),
                       out, {a, b});
    } else if (!chained && !leavesCarry) {
        statement.emit(
            subtracts ? withBits(type, []<typename T>(T) { return simd([](T x, T y) { return x - y; }); })
                      : addition(type),
            out, {a, b});
    } else {
        const Slot carry = chained ? statement.names().carry() : statement.names().number(0, false);
        const Slot next = statement.compute(
            withBits(type,
                     []<typename T>(T) {
                         return scalar([](T x, T y, uint32_t c) {
                             return static_cast<uint32_t>(
                                        (subtracts ? Double<T>{x} - y - c : Double<T>{x} + y + c) >>
                                        8 * sizeof(T)) &
                                    1;
                         });
                     }),
            false, {a, b, carry});
        statement.emit(withBits(type,
                                []<typename T>(T) {
                                    return scalar([](T x, T y, uint32_t c) {
                                        return subtracts ? x - y - c : x + y + c;
                                    });
                                }),
                       out, {a, b, carry});
        if (leavesCarry)
            statement.copy(statement.names().carry(), next, false);
    }
}

template <bool subtracts, bool chained>
void addOrSubtract(Decoding& statement) {
    const Scalar type = statement.takeType();
    const Slot a = statement.in(1, type);
    sum<subtracts>(statement, type, a, statement.in(2, type), chained);
}

struct Product {
    Routine routine;
    Scalar type; ///< Of the result.
};

/// The low half, the high half or the whole of a product.
Product product(Decoding& statement, Scalar type) {
    const int part = statement.takeOneOf({"lo", "hi", "wide"});
    const bool small = bytesOf(type) < 4;
    const Routine low = withBits(type, []<typename T>(T) { return simd([](T a, T b) { return a * b; }); });
    if (part == 0)
        return {low, type};
    if (part == 1 && small)
        return {simd([](uint32_t a, uint32_t b) { return a * b >> 16; }), type};
    if (part == 1)
        return {withInteger(type,
                            []<typename T>(T) {
                                return simd([](T a, T b) {
                                    return static_cast<T>(Double<T>{a} * b >> 8 * sizeof(T));
                                });
                            }),
                type};
    if (part < 0 || isWide(type))
        statement.refuse();
    if (small)
        return {low, isSigned(type) ? Scalar::I32 : Scalar::U32};
    return {isSigned(type) ? simd([](int32_t a, int32_t b) { return int64_t{a} * b; })
                           : simd([](uint32_t a, uint32_t b) { return uint64_t{a} * b; }),
            Scalar::U64};
}

/// Bits 0 to 31 or 16 to 47 of the product of two numbers of 24 bits.
Product product24(Decoding& statement, Scalar type) {
    if (bytesOf(type) != 4)
        statement.refuse();
    const bool high = statement.takeOneOf({"lo", "hi"}) == 1;
    return {withInteger(type,
                        [high]<typename T>(T) {
                            using Word = std::conditional_t<std::is_signed_v<T>, int32_t, uint32_t>;
                            return high ? scalar([](Word a, Word b) {
                                return static_cast<Word>(Double<Word>{a << 8 >> 8} * (b << 8 >> 8) >> 16);
                            })
                                        : scalar([](Word a, Word b) {
                                              return static_cast<Word>(Double<Word>{a << 8 >> 8} *
                                                                       (b << 8 >> 8));
                                          });
                        }),
            type};
}

template <Product (*multiplication)(Decoding&, Scalar)>
void multiply(Decoding& statement) {
    const Scalar type = statement.takeType();
    const Product result = multiplication(statement, type);
    statement.emit(result.routine, statement.out(0, result.type),
                   {statement.in(1, type), statement.in(2, type)});
}

template <Product (*multiplication)(Decoding&, Scalar), bool chained>
void multiplyAdd(Decoding& statement) {
    const Scalar type = statement.takeType();
    const Product result = multiplication(statement, type);
    const Slot a = statement.compute(result.routine, isWide(result.type),
                                     {statement.in(1, type), statement.in(2, type)});
    sum<false>(statement, result.type, a, statement.in(3, result.type), chained);
}

/// A GPU does not stop at a division by zero, but gives all ones.
template <bool remainder>
void divide(Decoding& statement) {
    signAware(statement, []<typename T>(T) {
        return scalar([](T a, T b) -> T {
            if (b == 0)
                return ~T{};
            if (std::is_signed_v<T> && b == ~T{})
                return remainder ? 0 : 0 - static_cast<Unsigned<T>>(a);
            return remainder ? a % b : a / b;
        });
    });
}

/// Part `index` of a word, where each part has `bits` bits.
int32_t partOf(uint32_t word, int bits, int index, bool withSign) {
    const uint32_t atTop = word << (32 - bits * (index + 1));
    return withSign ? static_cast<int32_t>(atTop) >> (32 - bits) : static_cast<int32_t>(atTop >> (32 - bits));
}

/// dp4a and dp2a. The bits of the fourth input say whether a and b have signs, and where b's bytes begin.
template <int terms>
void dotProduct(Decoding& statement) {
    const bool high = terms == 2 && statement.takeOneOf({"lo", "hi"}) == 1;
    const bool signedA = isSigned(statement.takeType());
    const bool signedB = isSigned(statement.takeType());
    const Slot form = statement.names().number((signedA ? 1 : 0) | (signedB ? 2 : 0) | (high ? 4 : 0), false);
    statement.emit(
        scalar([](uint32_t a, uint32_t b, uint32_t c, uint32_t flags) {
            for (int term = 0; term < terms; ++term)
                c += static_cast<uint32_t>(partOf(a, 32 / terms, term, (flags & 1) != 0) *
                                           partOf(b, 8, term + ((flags & 4) != 0 ? 2 : 0), (flags & 2) != 0));
            return c;
        }),
        statement.out(0, Scalar::U32),
        {statement.in(1, Scalar::U32), statement.in(2, Scalar::U32), statement.in(3, Scalar::U32), form});
}

/// The distances between the four bytes of two words, side by side or added to the third input.
void byteDistances(Decoding& statement) {
    statement.takeType();
    const bool signedA = isSigned(statement.takeType());
    const bool signedB = isSigned(statement.takeType());
    const Slot form = statement.names().number(
        (signedA ? 1 : 0) | (signedB ? 2 : 0) | (statement.take("add") ? 4 : 0), false);
    Instruction& made = statement.emit(
        scalar([](uint32_t a, uint32_t b, uint32_t c, uint32_t flags) {
            uint32_t packed = 0;
            for (int byte = 0; byte < 4; ++byte) {
                const auto distance = static_cast<uint32_t>(
                    std::abs(partOf(a, 8, byte, (flags & 1) != 0) - partOf(b, 8, byte, (flags & 2) != 0)));
                c += distance;
                packed |= (distance & 0xff) << 8 * byte;
            }
            return (flags & 4) != 0 ? c : packed;
        }),
        statement.out(0, Scalar::U32),
        {statement.in(1, Scalar::U32), statement.in(2, Scalar::U32), statement.in(3, Scalar::U32), form});
    if (made.in[2] == made.out) // The compiler names the result in place of a third input that has no effect.
        made.unknown = Unknown::IfBothAre;
}

const Decoders integerDecoders{
    {"add", addOrSubtract<false, false>},
    {"addc", addOrSubtract<false, true>},
    {"sub", addOrSubtract<true, false>},
    {"subc", addOrSubtract<true, true>},
    {"mul", multiply<product>},
    {"mul24", multiply<product24>},
    {"mad", multiplyAdd<product, false>},
    {"madc", multiplyAdd<product, true>},
    {"mad24", multiplyAdd<product24, false>},
    {"div", divide<false>},
    {"rem", divide<true>},
    {"neg", [](Decoding& s) { signless(s, []<typename T>(T) { return simd([](T a) { return 0 - a; }); }); }},
    {"abs",
     [](Decoding& s) {
         signless(s, []<typename T>(T) { return simd([](T a) { return std::min(a, 0 - a); }); });
     }},
    {"min",
     [](Decoding& s) {
         signAware(s, []<typename T>(T) { return simd([](T a, T b) { return a < b ? a : b; }); });
     }},
    {"max",
     [](Decoding& s) {
         signAware(s, []<typename T>(T) { return simd([](T a, T b) { return a > b ? a : b; }); });
     }},
    {"sad",
     [](Decoding& s) {
         signAware(s, []<typename T>(T) {
             return scalar([](T a, T b, Unsigned<T> c) { return c + std::max(a, b) - std::min(a, b); });
         });
     }},
    {"dp4a", dotProduct<4>},
    {"dp2a", dotProduct<2>},
    {"vabsdiff4", byteDistances},
};

} // namespace

bool decodeIntegerOperation(Decoding& statement) {
    return decodeBy(integerDecoders, statement);
}

} // namespace warpfield::simt
