// The legs of a V-cycle on the GPU, one kernel each. A block takes a tile, and a thread a short column of its
// quads. The thread keeps their equations and values in registers, and shares the values with its neighbours.
#pragma once

#include "kernels/relax/multigrid/cuda_direct.cuh"
#include "kernels/relax/multigrid/leg.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): with constant indices these arrays are registers
namespace warpfield::relax::multigrid {

/// A block of `Across` × `Up` threads, with `Stack` quads each. `Resident` blocks share a multiprocessor.
template <int Across, int Up, int Stack, int Resident, bool HasHalo = true>
struct Tiling {
    static constexpr int across = Across;
    static constexpr int up = Up;
    static constexpr int stack = Stack;
    static constexpr int resident = Resident;
    static constexpr int left = HasHalo ? haloColumns : 0;
    static constexpr int below = HasHalo ? haloRows : 0;
    /// The quads of a tile, without its halo.
    static constexpr int columns = Across - 2 * left;
    static constexpr int rows = Up * Stack - 2 * below;

    /// The points of a tile, in a ring that no thread owns. Even and odd columns lie apart, so that the lanes
    /// of a warp use different banks.
    using Shared = float[2 * Up * Stack + 2][2][Across + 2];
};

/// The smaller a level's equations are, the more threads fit into a multiprocessor.
template <typename Level>
using TilingOf =
    std::conditional_t<std::is_same_v<Level, FineLevel>, Tiling<32, 16, 2, 2>, Tiling<32, 8, 2, 2>>;
/// One tile that covers a small level.
using WholeLevel = Tiling<SmallLevels::mostSide / 2, SmallLevels::mostSide / 4, 2, 1, false>;

/// A thread's points of one field: two columns `x`, and two rows `y` for each quad.
template <typename Tiles>
struct OwnPoints {
    typename Tiles::Shared& shared;
    float values[2 * Tiles::stack][2];

    [[nodiscard]] __device__ __forceinline__ float& inShared(int x, int y) const {
        return shared[2 * Tiles::stack * threadIdx.y + y + 1][x & 1][threadIdx.x + (x >> 1) + 1];
    }

    __device__ __forceinline__ void set(int x, int y, float value) { inShared(x, y) = values[y][x] = value; }

    __device__ __forceinline__ void clearRing() const {
        constexpr int top = 2 * Tiles::up * Tiles::stack + 1;
        const int thread = static_cast<int>(threadIdx.y * Tiles::across + threadIdx.x);
        if (thread < Tiles::across)
            shared[0][0][thread + 1] = shared[0][1][thread + 1] = shared[top][0][thread + 1] =
                shared[top][1][thread + 1] = 0;
        if (thread <= top)
            shared[thread][1][0] = shared[thread][0][Tiles::across + 1] = 0;
    }

    /// The field as one of these points sees it. The compiler knows which neighbours are in registers.
    __device__ __forceinline__ auto around(int x, int y) const {
        return [=, this](int di, int dj) {
            const bool own = x + di >= 0 && x + di < 2 && y + dj >= 0 && y + dj < 2 * Tiles::stack;
            return own ? values[y + dj][x + di] : inShared(x + di, y + dj);
        };
    }

    template <typename Use>
    __device__ __forceinline__ static void forEach(const Use& use) {
#pragma unroll
        for (int point = 0; point < 4 * Tiles::stack; ++point)
            use(point % 2, point / 2);
    }
};

/// One thread's share of a leg. Only a tile that is `AtRim` may reach beyond the grid.
template <typename Level, typename Tiles, bool AtRim = true>
class TileThread {
public:
    __device__ __forceinline__ TileThread(const Leg<Level>& leg, typename Tiles::Shared& shared,
                                          int tileColumn, int tileRow)
        : leg_(leg), z_{shared}, i_(tileColumn * Tiles::columns + column()),
          firstJ_(tileRow * Tiles::rows + firstRow()) {
        z_.forEach([&](int x, int y) {
            const Point point = finePoint(x, y);
            equations_[y][x] = leg.level.at(point);
            rhs_[y][x] = point(leg.rhs);
        });
    }

    __device__ __forceinline__ void goDown() {
        z_.clearRing(); // Its zeros are right at first, which leaves the halo wide enough for the residual
                        // too.
        z_.forEach([&](int x, int y) { z_.set(x, y, 0); });
        smoothInto(leg_.smoothed);

        OwnPoints<Tiles> residual{z_.shared};
        z_.forEach([&](int x, int y) {
            const float rest = rhs_[y][x] - equations_[y][x].apply(z_.around(x, y));
            residual.values[y][x] = equations_[y][x].activity() != 0 ? rest : 0;
        });
        __syncthreads();
        z_.forEach([&](int x, int y) { residual.set(x, y, residual.values[y][x]); });
        __syncthreads();

        float coarseRhs[Tiles::stack]; // All loads come before the first store, so they can overlap.
#pragma unroll
        for (int quad = 0; quad < Tiles::stack; ++quad)
            coarseRhs[quad] = leg_.interpolation.restricted(coarsePoint(quad), residual.around(0, 2 * quad));
#pragma unroll
        for (int quad = 0; quad < Tiles::stack; ++quad)
            if (inTile(quad))
                leg_.coarseRhs(i_, firstJ_ + quad) = coarseRhs[quad];
    }

    __device__ __forceinline__ void goUp() {
        z_.clearRing();
        z_.forEach([&](int x, int y) {
            z_.set(x, y,
                   finePoint(x, y)(leg_.smoothed) +
                       leg_.interpolation.interpolated(coarsePoint(y / 2), leg_.coarseZ, x, y % 2));
        });
        smoothInto(leg_.z);
    }

private:
    /// Of the thread's quads within the tile.
    [[nodiscard]] __device__ static int column() {
        return static_cast<int>(threadIdx.x) - Tiles::left;
    }
    [[nodiscard]] __device__ static int firstRow() {
        return static_cast<int>(threadIdx.y) * Tiles::stack - Tiles::below;
    }

    [[nodiscard]] __device__ __forceinline__ static bool within(int index, int end) {
        return static_cast<unsigned>(index) < static_cast<unsigned>(end);
    }
    [[nodiscard]] __device__ __forceinline__ bool onGrid(int quad) const {
        return !AtRim || (within(i_, leg_.coarseZ.nx) & within(firstJ_ + quad, leg_.coarseZ.ny));
    }
    [[nodiscard]] __device__ __forceinline__ bool inTile(int quad) const {
        return onGrid(quad) & within(column(), Tiles::columns) & within(firstRow() + quad, Tiles::rows);
    }

    /// A quad beyond the grid reads the zeros around the fields, so that no load waits behind a branch.
    [[nodiscard]] __device__ __forceinline__ Point coarsePoint(int quad) const {
        return onGrid(quad) ? Point{i_, firstJ_ + quad} : Point{-1, 0};
    }
    [[nodiscard]] __device__ __forceinline__ Point finePoint(int x, int y) const {
        const Point coarse = coarsePoint(y / 2);
        return {2 * coarse.i + x, 2 * coarse.j + y % 2};
    }

    __device__ __forceinline__ void smoothInto(const Grid<float>& result) {
        __syncthreads();
#pragma unroll
        for (int colour = 0; colour < 4 * sweepsEachWay; ++colour) {
            z_.forEach([&](int x, int y) {
                if (x + 2 * (y % 2) == colour % 4 && equations_[y][x].activity() != 0)
                    z_.set(x, y, equations_[y][x].solved(z_.around(x, y), rhs_[y][x]));
            });
            __syncthreads();
        }
#pragma unroll
        for (int y = 0; y < 2 * Tiles::stack; ++y)
            if (inTile(y / 2))
                *reinterpret_cast<float2*>(&result(2 * i_, 2 * firstJ_ + y)) = {z_.values[y][0],
                                                                                z_.values[y][1]};
    }

    const Leg<Level>& leg_;
    OwnPoints<Tiles> z_;
    int i_, firstJ_; ///< The coarse point of the lowest quad.
    typename Level::template Equation<float> equations_[2 * Tiles::stack][2];
    float rhs_[2 * Tiles::stack][2];
};

template <Way Direction, typename Level, typename Tiles = TilingOf<Level>>
__global__ __launch_bounds__(Tiles::across* Tiles::up,
                             Tiles::resident) void smoothTile(const __grid_constant__ Leg<Level> leg,
                                                              unsigned firstTile, unsigned tilesAcross) {
    __shared__ typename Tiles::Shared shared;
    const int column = static_cast<int>((firstTile + blockIdx.x) % tilesAcross);
    const int row = static_cast<int>((firstTile + blockIdx.x) / tilesAcross);
    const auto go = [](auto&& thread) { Direction == Way::Down ? thread.goDown() : thread.goUp(); };
    if (column > 0 && (column + 1) * Tiles::columns + Tiles::left <= leg.coarseZ.nx && row > 0 &&
        (row + 1) * Tiles::rows + Tiles::below <= leg.coarseZ.ny)
        go(TileThread<Level, Tiles, false>(leg, shared, column, row));
    else
        go(TileThread<Level, Tiles, true>(leg, shared, column, row));
}

/// Within one block a barrier does what the end of a launch does for a grid.
template <int Side>
__global__ __launch_bounds__(WholeLevel::across* WholeLevel::up) void cycleSmallLevels(
    const __grid_constant__ SmallLevels levels) {
    __shared__ WholeLevel::Shared shared;
    for (int depth = 0; depth < levels.count; ++depth) {
        TileThread<CoarseLevel, WholeLevel>(levels.legs[depth], shared, 0, 0).goDown();
        __syncthreads();
    }
    substitute<Side, WholeLevel::up>(levels.direct);
    for (int depth = levels.count - 1; depth >= 0; --depth) {
        __syncthreads();
        TileThread<CoarseLevel, WholeLevel>(levels.legs[depth], shared, 0, 0).goUp();
    }
}

constexpr int directTeams = 4;

template <int Side>
__global__ __launch_bounds__(directTeams* roundUp(Side, warpLanes)) void solveCoarsest(
    const __grid_constant__ DirectSolve direct) {
    substitute<Side, directTeams>(direct);
}

template <typename Level, typename Tiles = TilingOf<Level>>
void runLeg(cuda::Loops& loops, const Leg<Level>& leg, Way way) {
    const unsigned across = divideUp(leg.coarseZ.nx, Tiles::columns);
    const auto kernel = way == Way::Down ? smoothTile<Way::Down, Level> : smoothTile<Way::Up, Level>;
    const double secondsEach = cuda::Loops::secondsOf({}, 4 * Tiles::columns * Tiles::rows);
    inShortLaunches(
        across * divideUp(leg.coarseZ.ny, Tiles::rows), secondsEach, [&](unsigned first, unsigned tiles) {
            kernel<<<tiles, dim3(Tiles::across, Tiles::up), 0, loops.stream()>>>(leg, first, across);
        });
}

inline void runSmallLevels(cuda::Loops& loops, const SmallLevels& levels) {
    withSide(levels.direct, [&](auto type) {
        constexpr int side = decltype(type)::value;
        if constexpr (side <= SmallLevels::mostDirectSide)
            cycleSmallLevels<side>
                <<<1, dim3(WholeLevel::across, WholeLevel::up), 0, loops.stream()>>>(levels);
        else
            solveCoarsest<side>
                <<<1, dim3(roundUp(side, warpLanes), directTeams), 0, loops.stream()>>>(levels.direct);
    });
}

template <typename Level, typename Tiles = TilingOf<Level>>
LaunchShape shapeOfLeg(const cuda::Loops& /*loops*/, const Level& level) {
    return named(
        evenTiles({Tiles::across, Tiles::up}, level.nx(), level.ny(), 2 * Tiles::columns, 2 * Tiles::rows),
        "smoothTile", "kernels/relax/multigrid/cuda_legs.cuh", smoothTile<Way::Down, Level>);
}

} // namespace warpfield::relax::multigrid
// NOLINTEND(modernize-avoid-c-arrays)
