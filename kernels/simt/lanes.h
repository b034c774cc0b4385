// A register holds a value for each of a warp's 32 lanes, and a mask says which lanes take part.
#pragma once

#include "kernels/execution.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace warpfield::simt {

using Mask = std::uint32_t;

template <typename T>
using Lanes = std::array<T, warpLanes>;

/// A table, and no shift, so that loops over it become SIMD on every processor.
inline constexpr Lanes<Mask> laneBit = [] {
    Lanes<Mask> bits{};
    for (int lane = 0; lane < warpLanes; ++lane)
        bits[lane] = Mask{1} << lane;
    return bits;
}();

inline int firstLane(Mask mask) {
    return std::countr_zero(mask);
}

/// for (const int lane : LanesOf(mask))
class LanesOf {
public:
    explicit LanesOf(Mask mask) : rest_(mask) {}

    [[nodiscard]] LanesOf begin() const { return *this; }
    [[nodiscard]] static LanesOf end() { return LanesOf(0); }
    int operator*() const { return firstLane(rest_); }
    void operator++() { rest_ &= rest_ - 1; }
    bool operator==(const LanesOf&) const = default;

private:
    Mask rest_;
};

/// The lanes for which `holds(lane)`.
template <typename Holds>
Mask lanesWhere(const Holds& holds) {
    Mask mask = 0;
    for (int lane = 0; lane < warpLanes; ++lane)
        mask |= laneBit[lane] & (0 - static_cast<Mask>(holds(lane)));
    return mask;
}

/// 32 bits for each lane. Values of 64 bits take two in a row, and a predicate is a mask in the first word.
struct alignas(64) Register {
    std::array<std::byte, warpLanes * sizeof(std::uint32_t)> bytes;
};

template <typename T>
T valueAt(const void* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

inline Mask predicateOf(const Register* reg) {
    return valueAt<Mask>(reg);
}

inline void setPredicate(Register* reg, Mask value, Mask active) {
    value = (value & active) | (predicateOf(reg) & ~active);
    std::memcpy(reg, &value, sizeof value);
}

template <typename T>
T getLane(const Register* reg, int lane) {
    if constexpr (std::is_same_v<T, bool>)
        return (predicateOf(reg) & laneBit[lane]) != 0;
    else
        return valueAt<T>(reinterpret_cast<const std::byte*>(reg) + lane * sizeof(T));
}

template <typename T>
void setLane(Register* reg, int lane, T value) {
    if constexpr (std::is_same_v<T, bool>)
        setPredicate(reg, value ? wholeWarp : 0, laneBit[lane]);
    else
        std::memcpy(reinterpret_cast<std::byte*>(reg) + lane * sizeof(T), &value, sizeof(T));
}

/// The other lanes keep what they have.
template <typename T>
void setLanes(Register* reg, const Lanes<T>& values, Mask active) {
    if (active == wholeWarp) {
        for (int lane = 0; lane < warpLanes; ++lane)
            setLane(reg, lane, values[lane]);
        return;
    }
    using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
    for (int lane = 0; lane < warpLanes; ++lane) {
        const Bits taken = 0 - static_cast<Bits>((active & laneBit[lane]) != 0);
        setLane<Bits>(reg, lane,
                      (valueAt<Bits>(&values[lane]) & taken) | (getLane<Bits>(reg, lane) & ~taken));
    }
}

template <typename T>
void fillLanes(Register* reg, T value) {
    for (int lane = 0; lane < warpLanes; ++lane)
        setLane(reg, lane, value);
}

} // namespace warpfield::simt
