// One launch of a user's kernel: its grid and its arguments. The simulator and the GPU take the same.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace warpfield::simt {

/// The name under which the user's file is compiled. Only its lines are reported.
inline constexpr auto sourceName = "kernel.cu";

/// The most shared memory that a block can have on every card, without asking for more.
inline constexpr int mostSharedBytes = 48 << 10;

// CUDA's further limits, which are the same on every card.
inline constexpr int mostConstantBytes = 64 << 10;
inline constexpr int mostLocalBytes = 512 << 10; ///< Of one thread.
inline constexpr int mostBlockDepth = 64;        ///< Threads along z.

enum class Scalar : std::uint8_t { I8, U8, I16, U16, I32, U32, I64, U64, F32, F64 };

/// Calls `use` with a zero of the C++ type that `type` stands for.
template <typename Use>
constexpr decltype(auto) withType(Scalar type, const Use& use) {
    switch (type) {
    case Scalar::I8: return use(std::int8_t{});
    case Scalar::U8: return use(std::uint8_t{});
    case Scalar::I16: return use(std::int16_t{});
    case Scalar::U16: return use(std::uint16_t{});
    case Scalar::I32: return use(std::int32_t{});
    case Scalar::U32: return use(std::uint32_t{});
    case Scalar::I64: return use(std::int64_t{});
    case Scalar::U64: return use(std::uint64_t{});
    case Scalar::F32: return use(float{});
    case Scalar::F64: break;
    }
    return use(double{});
}

constexpr int bytesOf(Scalar type) {
    return withType(type, [](auto zero) { return static_cast<int>(sizeof zero); });
}

constexpr bool isFloating(Scalar type) {
    return type == Scalar::F32 || type == Scalar::F64;
}

/// The sides of a grid or a block, or a place in one.
struct Dim3 {
    int x = 1;
    int y = 1;
    int z = 1;

    [[nodiscard]] std::int64_t count() const { return std::int64_t{x} * y * z; }
    /// The place of the block or thread with this number. x counts fastest.
    [[nodiscard]] Dim3 placeOf(std::int64_t number) const {
        return {static_cast<int>(number % x), static_cast<int>(number / x % y),
                static_cast<int>(number / x / y)};
    }
    [[nodiscard]] std::int64_t numberOf(Dim3 place) const {
        return (std::int64_t{place.z} * y + place.y) * x + place.x;
    }
    bool operator==(const Dim3&) const = default;
};

struct Argument {
    enum class Kind {
        Value,
        Array,
        ConstArray,
        ConstantMemory, ///< No parameter: it fills the __constant__ array of its name, if the code has one.
    };

    std::string name;
    Kind kind = Kind::Value;
    Scalar type = Scalar::I32;
    std::vector<std::byte> bytes{};
    bool initialised = true; ///< If not, an element must be written before it is read.

    /// Whether it lies in global memory, and the kernel gets a pointer to it.
    [[nodiscard]] bool isArray() const { return kind == Kind::Array || kind == Kind::ConstArray; }
    [[nodiscard]] std::int64_t elements() const { return std::ssize(bytes) / bytesOf(type); }
};

/// How the source declares an array, which PTX does not tell.
struct ArrayShape {
    Scalar type = Scalar::F32;
    std::vector<int> sides{}; ///< As they are written, the slowest first. None if the size is not known.
};

struct KernelLaunch {
    std::string entry; ///< The kernel's symbol in the PTX.
    Dim3 grid{};
    Dim3 block{};
    int sharedBytes = 0; ///< Of dynamic shared memory.
    std::vector<Argument> arguments{};
    /// Two arrays of one size that trade their contents before each launch but the first.
    std::optional<std::pair<int, int>> swap{};
    /// Of arrays that the code declares, by their names in the source. A shape that does not fit is ignored.
    std::map<std::string, ArrayShape> shapes{};
};

} // namespace warpfield::simt
