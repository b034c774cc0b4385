// Reads the bytes of an argument as numbers, whatever their type.
#pragma once

#include "engine/core/dataset.h"
#include "kernels/simt/launch.h"

#include <cstring>
#include <span>

namespace warpfield::workshop {

/// What an uninitialised array holds: bytes of 0xCD, made into a NaN if the type is floating.
template <typename T>
T unwrittenValue() {
    constexpr std::uint64_t pattern = 0xCDCD'CDCD'CDCD'CDCD;
    constexpr std::uint64_t nanBits = std::is_same_v<T, float>    ? 0x7FC0'0000
                                      : std::is_same_v<T, double> ? 0x7FF8'0000'0000'0000
                                                                  : 0;
    constexpr std::uint64_t bits = pattern | nanBits;
    T value{};
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

/// It does not own the bytes.
class Elements {
public:
    Elements(simt::Scalar type, std::span<const std::byte> bytes) : type_(type), bytes_(bytes) {}
    Elements(const simt::Argument& argument) : Elements(argument.type, argument.bytes) {}

    [[nodiscard]] simt::Scalar type() const { return type_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
    [[nodiscard]] qint64 size() const { return std::ssize(bytes_) / simt::bytesOf(type_); }

    template <typename T>
    [[nodiscard]] T as(qint64 element) const {
        T value{};
        std::memcpy(&value, bytes_.data() + element * sizeof value, sizeof value);
        return value;
    }
    double operator[](qint64 element) const {
        return simt::withType(type_, [&]<typename T>(T) { return static_cast<double>(as<T>(element)); });
    }

    /// Never of a type so narrow that a real value might well look the same.
    [[nodiscard]] bool isUnwritten(qint64 element) const;
    /// With the digits that its type has.
    [[nodiscard]] QString text(qint64 element) const;
    [[nodiscard]] Numbers numbers(qint64 first, qint64 count) const;

private:
    simt::Scalar type_;
    std::span<const std::byte> bytes_;
};

} // namespace warpfield::workshop
