// The modifiers that operations on floats share: the direction of rounding, .ftz and .sat.
#pragma once

#include "kernels/simt/operations/decoding.h"

#include <cmath>
#include <limits>

namespace warpfield::simt {

/// A GPU's floats have one NaN. Its doubles pass theirs on, as a CPU's do.
inline float canonical(float value) {
    return value != value ? std::bit_cast<float>(0x7fffffff) : value;
}

inline double canonical(double value) {
    return value;
}

template <typename T>
T flushedToZero(T value) {
    return std::abs(value) < std::numeric_limits<T>::min() ? std::copysign(T{}, value) : value;
}

class Rounding {
public:
    explicit Rounding(Decoding& statement);

    /// An operand, with a subnormal flushed to zero if the statement asks for that.
    Slot in(std::size_t index, Scalar type) const;
    /// Computes operand 0, and rounds, flushes and clamps it as the statement asks.
    void emit(Routine routine, Scalar type, std::initializer_list<Slot> inputs) const;

private:
    Decoding& statement_;
    int direction_;
    bool flushes_;
    bool saturates_;
};

} // namespace warpfield::simt
