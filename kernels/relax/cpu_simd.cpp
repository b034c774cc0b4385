// The `tiled` kernel on the CPU: many sweeps for one trip to main memory.
//
// A task climbs a strip of the plate in bands of a few rows. Each band passes through all the sweeps
// before the next is loaded, bouncing between two buffers that stay in the L1 cache. A sweep finishes a row
// only once it has seen the row above, so the band sinks by one row a sweep:
//
//                 load   sweep 1   sweep 2   store
//     row j+2      ■
//     row j+1      ■        ■
//     row j        ■        ■         ■        ■
//     row j−1               ■         ■        ■
//     row j−2                         ■        ■
//
// Between bands each sweep remembers two partial sums a column, just as the GPU's strips do in registers.
#include "kernels/relax/cpu_simd.h"

#include <algorithm>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/relax/cpu_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warpfield::relax::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int bandRows = 6;

/// Highway's vectors as the compiler's own, whose operators the shared physics header can use.
template <typename Real>
struct Simd {
    using Tag = hn::ScalableTag<Real>;
    using Vector [[gnu::vector_size(sizeof(hn::Vec<Tag>))]] = Real;
    static constexpr int lanes = sizeof(Vector) / sizeof(Real);

    static HWY_INLINE Vector load(const Real* from) {
        return __builtin_bit_cast(Vector, hn::LoadU(Tag{}, from));
    }
    static HWY_INLINE hn::Vec<Tag> wrap(Vector values) { return __builtin_bit_cast(hn::Vec<Tag>, values); }
    static HWY_INLINE void store(Vector values, Real* to) { hn::StoreU(wrap(values), Tag{}, to); }
};

template <Stencil Shape, typename Real>
class Strip {
    using S = Simd<Real>;
    static constexpr int line = 64 / sizeof(Real);

public:
    Strip(const Grid<Real>& from, const Grid<Real>& to, const Tile& tile, int depth)
        : from_(from), to_(to), tile_(tile), depth_(depth), origin_(std::max(tile.firstColumn - depth, 0)),
          width_(std::min(tile.endColumn + depth, from.nx) - origin_),
          pitch_((divideUp(width_ + 1, line) | 1) * line), memory_(hwy::AllocateAligned<Real>(values())) {
        std::fill_n(memory_.get(), values(), Real{0});
    }

    void climb() {
        const int firstRow = std::max(tile_.firstRow - depth_, 0);
        for (int row = firstRow; row < tile_.endRow + depth_; row += bandRows) {
            load(band(0), row);
            // The sweeps join in one by one, as rows that matter to the tile reach them.
            const int sweeps = std::min(depth_, divideUp(row + bandRows - (tile_.firstRow - depth_), 2));
            for (int sweep = 1; sweep <= sweeps; ++sweep) {
                prefetch(row + bandRows, sweep - 1, sweeps);
                relax(band(sweep - 1), band(sweep), sums(sweep));
                holdEdges(band(sweep), row - sweep);
            }
            store(band(depth_), row - depth_);
        }
    }

private:
    // One spare row at each end takes the loads that reach a point beyond the strip.
    [[nodiscard]] std::size_t values() const { return std::size_t(2 + 2 * bandRows + 2 * depth_) * pitch_; }
    [[nodiscard]] Real* firstBuffer() const { return memory_.get() + pitch_; }
    [[nodiscard]] Real* band(int sweep) const { return firstBuffer() + (sweep % 2) * bandRows * pitch_; }
    [[nodiscard]] Real* sums(int sweep) const { return firstBuffer() + 2 * (bandRows + sweep - 1) * pitch_; }

    void load(Real* rows, int firstRow) const {
        for (int r = 0; r < bandRows && firstRow + r < from_.ny; ++r)
            std::copy_n(from_.row(firstRow + r) + origin_, width_, rows + r * pitch_);
    }

    /// Asks for one share of the next band, so that main memory works while the sweeps do.
    void prefetch(int firstRow, int share, int shares) const {
        const int lines = divideUp(width_, line);
        for (int j = firstRow; j < std::min(firstRow + bandRows, from_.ny); ++j)
            for (int i = lines * share / shares; i < lines * (share + 1) / shares; ++i) {
                __builtin_prefetch(from_.row(j) + origin_ + i * line, 0, 2);
                __builtin_prefetch(to_.row(std::max(j - bandRows - depth_, 0)) + origin_ + i * line, 1, 2);
            }
    }

    void relax(const Real* HWY_RESTRICT in, Real* HWY_RESTRICT out, Real* HWY_RESTRICT sums) const {
        const std::ptrdiff_t pitch = pitch_;
        const int width = width_;
        for (int i = 0; i < width; i += S::lanes, sums += 2 * S::lanes) {
            Column<Shape, Real, typename S::Vector> column{S::load(sums), S::load(sums + S::lanes)};
#pragma GCC unroll 8
            for (int r = 0; r < bandRows; ++r) {
                const Real* centre = in + r * pitch + i;
                S::store(column.feed(S::load(centre - 1), S::load(centre), S::load(centre + 1)),
                         out + r * pitch + i);
            }
            S::store(column.lent, sums);
            S::store(column.partial, sums + S::lanes);
        }
    }

    /// The vector loop treats all points alike, so the plate's edges are put back after it.
    void holdEdges(Real* rows, int firstRow) const {
        for (int j = std::max(firstRow, 0); j < std::min(firstRow + bandRows, from_.ny); ++j) {
            Real* row = rows + (j - firstRow) * pitch_;
            if (!from_.innerRow(j))
                std::copy_n(from_.row(j) + origin_, width_, row);
            if (origin_ == 0)
                row[0] = from_(0, j);
            if (origin_ + width_ == from_.nx)
                row[width_ - 1] = from_(from_.nx - 1, j);
        }
    }

    void store(const Real* rows, int firstRow) const {
        for (int j = std::max(firstRow, tile_.firstRow); j < std::min(firstRow + bandRows, tile_.endRow); ++j)
            std::copy_n(rows + (j - firstRow) * pitch_ + tile_.firstColumn - origin_,
                        tile_.endColumn - tile_.firstColumn, to_.row(j) + tile_.firstColumn);
    }

    Grid<Real> from_;
    Grid<Real> to_;
    Tile tile_;
    int depth_;
    int origin_; ///< The plate's column at the left end of the halo.
    int width_;  ///< With both halos.
    int pitch_;
    hwy::AlignedFreeUniquePtr<Real[]> memory_; // NOLINT(modernize-avoid-c-arrays): Highway's own type
};

template <Stencil Shape, typename Real>
void sweepTile(const Grid<Real>& from, const Grid<Real>& to, const Tile& tile, int depth) {
    Strip<Shape, Real>(from, to, tile, depth).climb();
}

template <Stencil Shape, typename Real>
Norms measureRow(const Grid<Real>& now, const Grid<Real>& before, const Exact<Real>& exact, int j) {
    using S = Simd<Real>;
    const typename S::Tag tag;
    auto update = hn::Zero(tag);
    auto residual = hn::Zero(tag);
    auto error = hn::Zero(tag);
    int i = 1;
    for (; i + S::lanes < now.nx; i += S::lanes) {
        Column<Shape, Real, typename S::Vector> column;
        typename S::Vector next{};
        for (const Real* centre : {&now(i, j - 1), &now(i, j), &now(i, j + 1)})
            next = column.feed(S::load(centre - 1), S::load(centre), S::load(centre + 1));
        const auto value = S::load(&now(i, j));
        update = hn::Max(update, hn::Abs(S::wrap(value - S::load(&before(i, j)))));
        residual = hn::Max(residual, hn::Abs(S::wrap(next - value)));
        if (exact.known()) {
            const auto truth = hn::Mul(S::wrap(S::load(exact.alongX + i)), hn::Set(tag, exact.alongY[j]));
            error = hn::Max(error, hn::Abs(hn::Sub(S::wrap(value), truth)));
        }
    }
    Norms norms{hn::GetLane(hn::MaxOfLanes(tag, update)), hn::GetLane(hn::MaxOfLanes(tag, residual)),
                hn::GetLane(hn::MaxOfLanes(tag, error))};
    for (; i < now.nx - 1; ++i)
        norms = largest(norms, normsAt<Shape>(now, before, exact, i, j));
    return norms;
}

template <typename Real>
SimdRoutines<Real> routines(Stencil stencil) {
    if (stencil == Stencil::NinePoint)
        return {sweepTile<Stencil::NinePoint, Real>, measureRow<Stencil::NinePoint, Real>};
    return {sweepTile<Stencil::FivePoint, Real>, measureRow<Stencil::FivePoint, Real>};
}

// Highway's dispatch takes plain functions only.
SimdRoutines<float> singleRoutines(Stencil stencil) {
    return routines<float>(stencil);
}
SimdRoutines<double> doubleRoutines(Stencil stencil) {
    return routines<double>(stencil);
}

} // namespace warpfield::relax::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warpfield::relax {

HWY_EXPORT(singleRoutines);
HWY_EXPORT(doubleRoutines);

template <>
SimdRoutines<float> simdRoutines(Stencil stencil) {
    return HWY_DYNAMIC_DISPATCH(singleRoutines)(stencil);
}

template <>
SimdRoutines<double> simdRoutines(Stencil stencil) {
    return HWY_DYNAMIC_DISPATCH(doubleRoutines)(stencil);
}

} // namespace warpfield::relax
#endif
