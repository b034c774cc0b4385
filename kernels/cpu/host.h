// What this computer offers, and large arrays in its memory.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace warpfield::cpu {

struct HostInfo {
    std::string name;
    std::string simd; ///< The instruction set that run-time dispatch chooses.
    int cores = 0;
    double memoryBytes = 0;

    /// At most one thread a core; 0 asks for them all.
    [[nodiscard]] int threadsFor(int asked) const { return asked == 0 || asked > cores ? cores : asked; }
};

const HostInfo& host();

/// Refuses `what` if its `bytes` would leave the desktop no room to breathe.
void requireMainMemory(const std::string& what, double bytes);

struct Unmap {
    std::size_t bytes = 0;
    void operator()(void* memory) const;
};

/// Page-aligned zeros. The system commits each page when it is first written.
std::unique_ptr<void, Unmap> mapZeros(std::size_t bytes);
void commitPages(void* memory, std::size_t bytes);

template <typename T>
class Buffer {
public:
    explicit Buffer(std::size_t count) : memory_(mapZeros(count * sizeof(T))) {}
    [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
    /// Takes the cost of every first write now.
    void commit() const { commitPages(memory_.get(), memory_.get_deleter().bytes); }

private:
    std::unique_ptr<void, Unmap> memory_;
};

} // namespace warpfield::cpu
