// Logic, shifts, and the operations that count, find or rearrange bits.
#include "kernels/simt/operations/decoding.h"

#include <algorithm>
#include <functional>

namespace warpfield::simt {
namespace {

using std::uint32_t;
using std::uint64_t;

template <typename T>
constexpr uint32_t bitsIn = 8 * sizeof(T);

/// A predicate is one word for the whole warp.
template <typename Logic>
void logicOfPredicates(Register* registers, const Instruction& instruction, Mask active, Warp& /*warp*/) {
    setPredicate(
        registers + instruction.out,
        Logic()(predicateOf(registers + instruction.in[0]), predicateOf(registers + instruction.in[1])),
        active);
}

template <typename Logic, Unknown unknown>
void logic(Decoding& statement) {
    if (statement.take("pred")) {
        statement
            .emit({logicOfPredicates<Logic>}, statement.predicateOut(statement.operand(0)),
                  {statement.predicateIn(statement.operand(1)), statement.predicateIn(statement.operand(2))})
            .unknown = unknown;
        return;
    }
    signless(statement, []<typename T>(T) { return simd([](T a, T b) { return Logic()(a, b); }); });
}

void invert(Decoding& statement) {
    if (statement.take("pred")) {
        statement.emit({logicOfPredicates<std::bit_xor<>>}, statement.predicateOut(statement.operand(0)),
                       {statement.predicateIn(statement.operand(1)), noSlot});
        return;
    }
    signless(statement, []<typename T>(T) { return simd([](T a) { return ~a; }); });
}

/// The first input has the statement's type, and any others are words.
void emitWithWords(Decoding& statement, Routine routine, Scalar type, Scalar result) {
    const auto word = [&](std::size_t index) { return statement.inIfAny(index, Scalar::U32); };
    statement.emit(routine, statement.out(0, result), {statement.in(1, type), word(2), word(3), word(4)});
}

/// A shift by the whole width or more leaves only zeros, or copies of the sign.
void shiftLeft(Decoding& statement) {
    const Scalar type = statement.takeType();
    emitWithWords(statement,
                  withBits(type,
                           []<typename T>(T) {
                               return simd([](T a, uint32_t by) {
                                   return (a << T{by % bitsIn<T>}) & (0 - T{by < bitsIn<T>});
                               });
                           }),
                  type, type);
}

void shiftRight(Decoding& statement) {
    const Scalar type = statement.takeType();
    emitWithWords(
        statement,
        withInteger(type,
                    []<typename T>(T) {
                        return simd([](T a, uint32_t by) {
                            const T shifted = a >> static_cast<T>(by < bitsIn<T> ? by : bitsIn<T> - 1);
                            return std::is_signed_v<T> ? shifted : shifted & (0 - T{by < bitsIn<T>});
                        });
                    }),
        type, type);
}

void ofWords(Decoding& statement, Routine routine) {
    if (statement.takeType() != Scalar::U32)
        statement.refuse();
    emitWithWords(statement, routine, Scalar::U32, Scalar::U32);
}

template <bool left, bool wraps>
Routine funnel() {
    return simd([](uint32_t low, uint32_t high, uint32_t count) {
        const uint64_t by = wraps ? count % 32 : std::min(count, 32U);
        return static_cast<uint32_t>((uint64_t{high} << 32 | low) >> (left ? 32 - by : by));
    });
}

void funnelShift(Decoding& statement) {
    const bool left = statement.takeOneOf({"l", "r"}) == 0;
    const bool wraps = statement.takeOneOf({"wrap", "clamp"}) == 0;
    ofWords(statement, left ? (wraps ? funnel<true, true>() : funnel<true, false>())
                            : (wraps ? funnel<false, true>() : funnel<false, false>()));
}

template <typename T>
T lowBits(uint32_t count) {
    return count >= bitsIn<T> ? ~T{} : static_cast<T>((uint64_t{1} << count) - 1);
}

void extractField(Decoding& statement) {
    const Scalar type = statement.takeType();
    emitWithWords(
        statement,
        withInteger(type,
                    []<typename T>(T) {
                        return simd([](T a, uint32_t start, uint32_t length) {
                            start &= 0xff;
                            length &= 0xff;
                            const T shifted = start < bitsIn<T>     ? a >> start
                                              : std::is_signed_v<T> ? a >> (bitsIn<T> - 1)
                                                                    : 0;
                            const bool negative = std::is_signed_v<T> && length > 0 &&
                                                  (shifted >> (std::min(length, bitsIn<T>) - 1) & 1) != 0;
                            return negative ? shifted | ~lowBits<T>(length) : shifted & lowBits<T>(length);
                        });
                    }),
        type, type);
}

void insertField(Decoding& statement) {
    const Scalar type = statement.takeType();
    statement
        .emit(withBits(type,
                       []<typename T>(T) {
                           return scalar([](T field, T into, uint32_t start, uint32_t length) {
                               if ((start &= 0xff) >= bitsIn<T>)
                                   return into;
                               const T place = lowBits<T>(length & 0xff) << start;
                               return (into & ~place) | (field << start & place);
                           });
                       }),
              statement.out(0, type),
              {statement.in(1, type), statement.in(2, type), statement.in(3, Scalar::U32),
               statement.in(4, Scalar::U32)})
        .unknown = Unknown::IfBothAre;
}

/// The place of the highest bit that differs from the sign.
void findHighest(Decoding& statement) {
    const Slot fromTop = statement.names().number(statement.take("shiftamt") ? 1 : 0, false);
    const Scalar type = statement.takeType();
    statement.emit(withInteger(type,
                               []<typename T>(T) {
                                   return scalar([](T a, uint32_t asShift) {
                                       const auto bits =
                                           static_cast<std::make_unsigned_t<T>>(std::cmp_less(a, 0) ? ~a : a);
                                       const auto zeros = static_cast<uint32_t>(std::countl_zero(bits));
                                       return bits == 0 ? ~0U : asShift != 0 ? zeros : bitsIn<T> - 1 - zeros;
                                   });
                               }),
                   statement.out(0, Scalar::U32), {statement.in(1, type), fromTop});
}

template <typename Make>
void countBits(Decoding& statement, const Make& make) {
    const Scalar type = statement.takeType();
    emitWithWords(statement, withBits(type, make), type, Scalar::U32);
}

void reverse(Decoding& statement) {
    signless(statement, []<typename T>(T) {
        return scalar([](T a) {
            T mask = ~T{};
            for (uint32_t half = bitsIn<T> / 2; half > 0; half /= 2) {
                mask ^= mask << half;
                a = (a >> half & mask) | (a << half & ~mask);
            }
            return a;
        });
    });
}

/// Each of four digits picks one of eight bytes, or its sign.
void permute(Decoding& statement) {
    statement.takeType();
    statement
        .emit(scalar([](uint32_t low, uint32_t high, uint32_t digits) {
                  uint32_t result = 0;
                  for (int byte = 0; byte < 4; ++byte, digits >>= 4) {
                      const auto picked =
                          static_cast<uint32_t>((uint64_t{high} << 32 | low) >> 8 * (digits & 7) & 0xff);
                      result |= ((digits & 8) != 0 ? (picked >> 7) * 0xff : picked) << 8 * byte;
                  }
                  return result;
              }),
              statement.out(0, Scalar::U32),
              {statement.in(1, Scalar::U32), statement.in(2, Scalar::U32), statement.in(3, Scalar::U32)})
        .unknown = Unknown::IfBothAre;
}

void logicByTable(Decoding& statement) {
    ofWords(statement, scalar([](uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
                uint32_t result = 0;
                for (int row = 0; row < 8; ++row)
                    if ((table >> row & 1) != 0)
                        result |=
                            ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
                return result;
            }));
}

/// The n-th set bit, counted up or down from `base`.
void findNth(Decoding& statement) {
    ofWords(statement, scalar([](uint32_t mask, uint32_t base, std::int32_t nth) {
                if (nth == 0)
                    return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
                for (const int step = nth > 0 ? 1 : -1; base < 32; base += step)
                    if ((mask >> base & 1) != 0 && (nth -= step) == 0)
                        return base;
                return ~0U;
            }));
}

const Decoders bitDecoders{
    {"and", logic<std::bit_and<>, Unknown::UnlessFalse>},
    {"or", logic<std::bit_or<>, Unknown::UnlessTrue>},
    {"xor", logic<std::bit_xor<>, Unknown::IfAnyInputIs>},
    {"not", invert},
    {"lop3", logicByTable},
    {"shl", shiftLeft},
    {"shr", shiftRight},
    {"shf", funnelShift},
    {"bfe", extractField},
    {"bfi", insertField},
    {"bfind", findHighest},
    {"fns", findNth},
    {"brev", reverse},
    {"prmt", permute},
    {"popc",
     [](Decoding& s) {
         countBits(s, []<typename T>(T) { return scalar([](T a) { return std::popcount(a); }); });
     }},
    {"clz",
     [](Decoding& s) {
         countBits(s, []<typename T>(T) { return scalar([](T a) { return std::countl_zero(a); }); });
     }},
};

} // namespace

bool decodeBitOperation(Decoding& statement) {
    return decodeBy(bitDecoders, statement);
}

} // namespace warpfield::simt
