#include "kernels/simt/operations/rounding.h"

#include <cfenv>

namespace warpfield::simt {
namespace {

/// The CPU's own rounding is turned for one instruction, which lies behind a pointer and so cannot be moved.
void setRounding(Register* /*registers*/, const Instruction& instruction, Mask /*active*/, Warp& /*warp*/) {
    constexpr std::array directions{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    std::fesetround(directions[instruction.mode]);
}

Routine flush(Scalar type) {
    return withFloat(type, []<typename T>(T) { return simd([](T a) { return flushedToZero(a); }); });
}

} // namespace

Rounding::Rounding(Decoding& statement)
    : statement_(statement), direction_(statement.takeOneOf({"rn", "rz", "rm", "rp"})),
      flushes_(statement.take("ftz")), saturates_(statement.take("sat")) {}

Slot Rounding::in(std::size_t index, Scalar type) const {
    const Slot slot = statement_.in(index, type);
    return flushes_ && type == Scalar::F32 ? statement_.compute(flush(type), false, {slot}) : slot;
}

void Rounding::emit(Routine routine, Scalar type, std::initializer_list<Slot> inputs) const {
    constexpr Routine turn{setRounding, 8 * cost::vector};
    const Slot out = statement_.out(0, type);
    if (direction_ > 0)
        statement_.emit(turn, sinkSlot, {}).mode = direction_;
    statement_.emit(routine, out, inputs);
    if (direction_ > 0)
        statement_.emit(turn, sinkSlot, {});
    if (flushes_ && type == Scalar::F32)
        statement_.emit(flush(type), out, {out});
    if (saturates_ && isFloating(type))
        statement_.emit(
            withFloat(type,
                      []<typename T>(T) { return simd([](T a) { return a > 0 ? (a < 1 ? a : 1) : T{}; }); }),
            out, {out});
}

} // namespace warpfield::simt
