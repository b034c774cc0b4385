// What one thread does in each of the three small scenes. The CPU and the GPU both get it from here.
#pragma once

#include "kernels/portable.h"

#include <cstddef>
#include <cstdint>

namespace warpfield::demos {

struct Extent {
    int x = 1;
    int y = 1;
    int z = 1;

    [[nodiscard]] WARPFIELD_HD std::int64_t count() const { return std::int64_t{x} * y * z; }
    [[nodiscard]] WARPFIELD_HD bool holds(int i, int j, int k = 0) const { return i < x && j < y && k < z; }
    [[nodiscard]] WARPFIELD_HD std::size_t index(int i, int j, int k = 0) const {
        return (static_cast<std::size_t>(k) * y + j) * x + i;
    }
};

// tiny-kernels

constexpr int tinyValue = 1234;

struct Integers {
    int* values = nullptr;
    int count = 0;
    bool guarded = true;
};

/// The last block is seldom full. Without the guard its spare threads write past the end.
WARPFIELD_HD void setInteger(const Integers& integers, int index) {
    if (index < integers.count || !integers.guarded)
        integers.values[index] = tinyValue;
}

// three-steps

constexpr int stepsPerRound = 3;

/// All three start as i + j, and lie one after another.
struct Fields {
    float* values = nullptr;
    Extent size;

    WARPFIELD_HD float& operator()(int field, int i, int j) const { return values[size.index(i, j, field)]; }
};

/// Step 0 fills field 1 from field 0, step 1 field 2 from field 1, and step 2 field 0 from field 2. Each adds
/// 1 to the mean of two opposite neighbours: along the row, along the column, and then along the diagonal. So
/// a round adds exactly 3 everywhere, but only if the neighbours have finished the step before.
WARPFIELD_HD void stepPoint(const Fields& u, int step, int i, int j) {
    if (!u.size.holds(i, j))
        return;
    const bool inner = i > 0 && j > 0 && u.size.holds(i + 1, j + 1);
    const int di = inner && step != 1 ? 1 : 0;
    const int dj = inner && step != 0 ? 1 : 0;
    u((step + 1) % stepsPerRound, i, j) = (u(step, i - di, j - dj) + u(step, i + di, j + dj)) / 2 + 1;
}

// nested-struct

/// Copying this struct copies two addresses, and none of the values behind them.
struct State {
    double* qv = nullptr;
    double* t = nullptr;
    Extent size;
    Extent stored; ///< With any padding.
    bool guarded = true;
};

WARPFIELD_HD void fillPoint(const State& state, int i, int j, int k) {
    if (state.guarded && !state.size.holds(i, j, k))
        return;
    const std::size_t at = state.stored.index(i, j, k);
    state.qv[at] = (i + 1) + (j + 1) + (k + 1);
    state.t[at] = (i + 1.0) * (j + 1.0) * (k + 1.0);
}

} // namespace warpfield::demos
