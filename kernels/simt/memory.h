// The simulator's address space. Each array lies in the middle of a window of its own, far from all others,
// so that an address which has left its array still tells which array it came from.
#pragma once

#include "kernels/simt/shadow.h"

#include <deque>
#include <span>

namespace warpfield::simt {

namespace address {

inline constexpr int windowBits = 40;
inline constexpr std::uint64_t functionWindow = 0x7d;
inline constexpr std::uint64_t localWindow = 0x7e;
inline constexpr std::uint64_t sharedWindow = 0x7f;
inline constexpr std::uint64_t firstArrayWindow = 0x100;

/// The shared and the local window are divided again, since an address in shared memory has only 32 bits.
inline constexpr int paneBits = 24;

constexpr std::uint64_t windowOf(std::uint64_t address) {
    return address >> windowBits;
}

constexpr std::uint64_t paneOf(std::uint64_t address) {
    return address % (std::uint64_t{1} << windowBits) >> paneBits;
}

constexpr std::uint64_t ofPane(std::uint64_t window, std::uint64_t pane) {
    return window << windowBits | pane << paneBits | 1U << (paneBits - 1);
}

/// The generic address for one in shared memory.
constexpr std::uint64_t fromShared(std::uint64_t address) {
    return sharedWindow << windowBits | static_cast<std::uint32_t>(address);
}

/// A frame has two panes: its local arrays, and its parameters.
constexpr std::uint64_t ofFrame(int frame, bool parameters) {
    return ofPane(localWindow, 2 * frame + (parameters ? 1 : 0));
}

constexpr std::uint64_t ofFunction(int function) {
    return functionWindow << windowBits | function;
}

} // namespace address

struct Array {
    enum class Space { Global, Shared, Constant };

    std::string name;
    Space space = Space::Global;
    ArrayShape shape{};
    bool readOnly = false;
    bool initialised = true;
    bool isDynamic = false; ///< The launch gives its size.
    std::uint64_t address = 0;
    std::span<std::byte> bytes{};
    Shadow shadow{};

    [[nodiscard]] bool isShared() const { return space == Space::Shared; }
    /// The element that holds a byte, which may lie outside the array.
    [[nodiscard]] std::int64_t elementAt(std::int64_t offset) const {
        return offset >> std::countr_zero(static_cast<unsigned>(bytesOf(shape.type)));
    }
};

class Memory {
public:
    /// Refuses a launch that no GPU would take.
    explicit Memory(KernelLaunch launch);
    Memory(const Memory&) = delete;

    [[nodiscard]] const KernelLaunch& launch() const { return launch_; }
    /// What the kernel gets for each of its parameters: the bits of a value, or an address.
    [[nodiscard]] const std::vector<Argument>& parameters() const { return parameters_; }

    /// Makes room for a variable of the code, which starts as zeros. Shared memory of size 0 is the dynamic
    /// one.
    Array& declare(const std::string& name, Array::Space space, std::int64_t size, int alignment);
    /// Gives the constant arrays what the launch has for them, and refuses too much shared memory.
    void finishDeclaring();
    void swapArrays();

    /// Null if the address lies in the window of none.
    [[nodiscard]] Array* arrayAt(std::uint64_t at) {
        const bool shared = address::windowOf(at) == address::sharedWindow;
        std::vector<Array*>& arrays = shared ? shared_ : global_;
        const std::uint64_t index =
            shared ? address::paneOf(at) - 1 : address::windowOf(at) - address::firstArrayWindow;
        return index < arrays.size() ? arrays[index] : nullptr;
    }
    [[nodiscard]] const std::vector<Array*>& sharedArrays() const { return shared_; }

private:
    Array& add(Array array, std::span<std::byte> bytes);
    [[nodiscard]] ArrayShape shapeOf(const std::string& name, std::int64_t size) const;
    void checkSharedBytes() const;

    KernelLaunch launch_;
    std::vector<Argument> parameters_;
    std::deque<Array> arrays_;
    std::deque<std::vector<std::byte>> declared_;
    std::vector<Array*> global_;
    std::vector<Array*> shared_;
    std::vector<Array*> ofArgument_;
    Array* dynamic_ = nullptr;
    std::int64_t sharedBytes_ = 0; ///< Of static shared memory.
    std::int64_t declaredBytes_ = 0;
};

} // namespace warpfield::simt
