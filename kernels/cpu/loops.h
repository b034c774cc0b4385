// Loops over a grid, on the CPU. cuda/loops.cuh has the same for the GPU, so a method can be written once.
// A loop is only noted down: it runs when its stages are taken, or at finish().
#pragma once

#include "kernels/cpu/host.h"
#include "kernels/cpu/wide_vectors.h"
#include "kernels/cpu/workers.h"
#include "kernels/picture.h"
#include "kernels/tiles.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace warpfield::cpu {

constexpr int pointsPerTask = 1 << 14; ///< Less than this is not worth a thread's waking.

/// Calls `body(i)` for each column, as the lanes of vectors if the compiler can.
template <typename Body>
[[gnu::always_inline]] inline void alongRow(int nx, const Body& body) {
    WARPFIELD_INDEPENDENT
    for (int i = 0; i < nx; ++i)
        body(i);
}

/// A sum for each lane of a warp.
template <typename Sum>
struct LaneSums {
    std::array<Sum, warpLanes> lanes{};

    void add(int lane, const Sum& term) { lanes[lane] += term; }
    [[nodiscard]] std::array<Sum, warpLanes> all() const { return lanes; }
};

/// If a sum is nothing but so many `doubles`, each added by itself, vectors want each in an array of its own.
template <typename Sum>
requires(sizeof(Sum) == Sum::doubles * sizeof(double)) struct LaneSums<Sum> {
    using Parts = std::array<double, Sum::doubles>;

    std::array<std::array<double, warpLanes>, Sum::doubles> parts{};

    void add(int lane, const Sum& term) {
        const auto values = std::bit_cast<Parts>(term);
        for (int part = 0; part < Sum::doubles; ++part)
            parts[part][lane] += values[part];
    }
    [[nodiscard]] std::array<Sum, warpLanes> all() const {
        std::array<Parts, warpLanes> lanes;
        for (int lane = 0; lane < warpLanes; ++lane)
            for (int part = 0; part < Sum::doubles; ++part)
                lanes[lane][part] = parts[part][lane];
        return std::bit_cast<std::array<Sum, warpLanes>>(lanes);
    }
};

class Loops {
public:
    using PictureMemory = Picture::HostMemory;

    template <typename Key>
    Loops(const Launcher<Key>& launcher, Block block) : workers_(launcher.workers()), block_(block) {}

    [[nodiscard]] Block block() const { return block_; }
    [[nodiscard]] int threads() const { return workers_.threads(); }

    /// Zeroed.
    template <typename T>
    [[nodiscard]] std::shared_ptr<T> allocate(std::size_t count) const {
        const auto buffer = std::make_shared<Buffer<T>>(count);
        return {buffer, buffer->data()};
    }

    /// Copies a rectangle at once, to or from the host.
    template <typename T>
    void copy(T* to, std::size_t toPitch, const T* from, std::size_t fromPitch, std::size_t columns,
              std::size_t rows) {
        finish();
        for (std::size_t row = 0; row < rows; ++row)
            std::copy_n(from + row * fromPitch, columns, to + row * toPitch);
    }

    void add(Stage stage) { stages_.push_back(std::move(stage)); }

    /// Calls `work(j)`, in any order.
    template <typename Work>
    void forEachRow(int nx, int ny, Work work) {
        const int rows = divideUp(pointsPerTask, nx);
        add({divideUp(ny, rows), [=](int task) {
                 withWideVectors([&] {
                     const Work own = work; // On the stack, the compiler knows that no store can change it.
                     for (int j = task * rows, end = std::min(j + rows, ny); j < end; ++j)
                         own(j);
                 });
             }});
    }

    /// Calls `body(i, j)`, in any order.
    template <typename Body>
    void forEach(int nx, int ny, Body body) {
        forEachRow(nx, ny, [=](int j) {
            WARPFIELD_INDEPENDENT
            for (int i = 0; i < nx; ++i)
                body(i, j);
        });
    }

    /// In every other row from `firstRow`, calls `body(i, j)` for the even columns and then for the odd ones.
    template <typename Body>
    void forEvenThenOdd(int nx, int ny, int firstRow, Body body) {
        forEachRow(nx, divideUp(ny - firstRow, 2), [=](int row) {
            for (int first = 0; first < 2; ++first)
                for (int i = first; i < nx; i += 2)
                    body(i, firstRow + 2 * row);
        });
    }

    /// How many values sumRows needs at `sums`. The first `ny` of them are its results.
    [[nodiscard]] static std::size_t roomForSums(int /*nx*/, int ny) { return ny; }

    /// Sums `term(i, j)` along each row, in the order in which a warp does, and so to the same bits.
    template <typename Sum, typename Term>
    void sumRows(int nx, int ny, Term term, Sum* sums) {
        forEachRow(nx, ny, [=](int j) {
            LaneSums<Sum> own;
            for (int start = 0; start < nx; start += warpLanes)
                for (int lane = 0, count = std::min(warpLanes, nx - start); lane < count; ++lane)
                    own.add(lane, term(start + lane, j));
            std::array<Sum, warpLanes> lanes = own.all();
            for (int distance = warpLanes / 2; distance > 0; distance /= 2)
                for (int lane = 0; lane < distance; ++lane)
                    lanes[lane] += lanes[lane + distance];
            sums[j] = lanes[0];
        });
    }

    /// Calls `work()` on one thread.
    template <typename Work>
    void once(Work work) {
        add({1, [=](int) { withWideVectors(work); }});
    }

    template <typename Body>
    [[nodiscard]] LaunchShape shapeOfEvenThenOdd(int nx, int ny) const {
        return bandsOfRows(block_, nx, ny, 2 * divideUp(pointsPerTask, nx));
    }

    template <typename Body>
    [[nodiscard]] LaunchShape shapeOfEach(int nx, int ny) const {
        return bandsOfRows(block_, nx, ny, divideUp(pointsPerTask, nx));
    }

    [[nodiscard]] std::vector<Stage> takeStages() { return std::exchange(stages_, {}); }

    void finish() {
        for (const Stage& stage : takeStages())
            workers_.run(stage);
    }

private:
    const Workers& workers_;
    Block block_;
    std::vector<Stage> stages_;
};

} // namespace warpfield::cpu
