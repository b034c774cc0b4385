// Sums and extremes over a grid: along each row, and then over the rows, in one order on both processors.
#pragma once

#include "kernels/relax/norms.h"

#include <memory>

namespace warpfield::relax {

/// The largest of some numbers that are not negative. A NaN counts as infinite, so that it cannot hide.
struct Largest {
    double value;

    WARPFIELD_HD void operator+=(const Largest& other) {
        // Two choices of this form need no branch, which a CPU would often guess wrongly.
        const double number = other.value < infinity ? other.value : infinity;
        value = number > value ? number : value;
    }
};

template <typename Sum>
struct SumOfRow {
    const Sum* rows;

    WARPFIELD_HD Sum operator()(int j, int /*unused*/) const { return rows[j]; }
};

/// A `Sum` starts as zeros, and `+=` takes in another.
template <typename Sum>
class Reduction {
public:
    template <typename Loops>
    Reduction(const Loops& loops, int nx, int ny)
        : nx_(nx), ny_(ny), roomForRows_(Loops::roomForSums(nx, ny)),
          sums_(loops.template allocate<Sum>(roomForRows_ + Loops::roomForSums(ny, 1))) {}

    /// Queues the sum of `term(i, j)`.
    template <typename Loops, typename Term>
    void enqueue(Loops& loops, const Term& term) const {
        loops.sumRows(nx_, ny_, term, sums_.get());
        loops.sumRows(ny_, 1, SumOfRow<Sum>{sums_.get()}, total());
    }

    /// In the processor's memory.
    [[nodiscard]] Sum* total() const { return sums_.get() + roomForRows_; }

    /// Waits for the total.
    template <typename Loops>
    [[nodiscard]] Sum fetch(Loops& loops) const {
        Sum sum{};
        loops.copy(&sum, 0, total(), 0, 1, 1);
        return sum;
    }

private:
    int nx_;
    int ny_;
    std::size_t roomForRows_;
    std::shared_ptr<Sum> sums_;
};

} // namespace warpfield::relax
