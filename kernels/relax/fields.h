// Fields in the memory of either processor.
#pragma once

#include "kernels/relax/plate.h"

#include <memory>

namespace warpfield::relax {

/// Owns a Grid that starts as zeros, and has a ring of zeros around it.
template <typename T>
class Field {
public:
    Field() = default;

    template <typename Loops>
    Field(const Loops& loops, int nx, int ny, int margin = 1)
        : grid_{nullptr, nx, ny, pitchFor(nx + margin)} {
        // The point left of a row is the last of the row below it. A whole line keeps the rows aligned.
        constexpr int line = 32;
        values_ = line + static_cast<std::size_t>(grid_.pitch) * (ny + margin + 1);
        memory_ = loops.template allocate<T>(values_);
        grid_.points = memory_.get() + line + grid_.pitch;
    }

    const Grid<T>& operator*() const { return grid_; }
    const Grid<T>* operator->() const { return &grid_; }
    [[nodiscard]] void* memory() const { return memory_.get(); }
    [[nodiscard]] std::size_t bytes() const { return values_ * sizeof(T); }

private:
    Grid<T> grid_;
    std::size_t values_ = 0;
    std::shared_ptr<T> memory_;
};

/// A copy of `values` in the memory that `loops` work on. Null if there are none.
template <typename T, typename Loops>
std::shared_ptr<T> stored(Loops& loops, const std::vector<T>& values) {
    if (values.empty())
        return nullptr;
    std::shared_ptr<T> memory = loops.template allocate<T>(values.size());
    loops.copy(memory.get(), 0, values.data(), 0, values.size(), 1);
    return memory;
}

} // namespace warpfield::relax
