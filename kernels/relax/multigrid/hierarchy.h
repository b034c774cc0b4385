// The V-cycle: smooth the error, restrict the residual to a coarser grid, add its correction, smooth again.
//
// A sweep removes only error that changes from point to point. Each wavelength meets one grid on which it
// does, so a cycle removes about the same fraction of every error, at any size, for the work of a few sweeps.
// See Brandt (1977), or the textbook of Trottenberg, Oosterlee and Schüller (2001).
#pragma once

#include "kernels/relax/fields.h"
#include "kernels/relax/gauss_seidel.h"
#include "kernels/relax/multigrid/direct.h"
#include "kernels/relax/multigrid/transfer.h"

#include <array>

namespace warpfield::relax::multigrid {

template <typename Loops, typename Fine = FineLevel>
class Hierarchy {
public:
    /// Coarsens at least once, and until no side has more than `coarsestSide` points.
    Hierarchy(Loops& loops, const Fine& fine, int coarsestSide) : fine_(fine) {
        addLevelBelow(loops, fine.nx(), fine.ny());
        while (std::max(coarsest().nx(), coarsest().ny()) > coarsestSide)
            addLevelBelow(loops, coarsest().nx(), coarsest().ny());
        const std::size_t points = static_cast<std::size_t>(coarsest().nx()) * coarsest().ny();
        stencils_ = loops.template allocate<PointStencil>(points);
        inverses_ = loops.template allocate<double>(points * coarsest().nx());
        solution_ = {loops, coarsest().nx(), coarsest().ny()};
        pending_ = loops.template allocate<double>(coarsest().nx());
        update(loops);
    }

    /// Follows a change of the finest equations. It keeps its memory, so a recorded cycle stays valid.
    void update(Loops& loops) const {
        coarsen(loops, fine_, levels_.front());
        for (std::size_t depth = 1; depth < levels_.size(); ++depth)
            coarsen(loops, levels_[depth - 1].equations, levels_[depth]);
        prepareDirectSolve(loops, coarsest());
    }

    /// Improves `z` as a solution of the finest equations.
    void cycle(Loops& loops, const Grid<float>& rhs, const Grid<float>& z) const {
        descend(loops, fine_, rhs, z, 0);
    }

private:
    static constexpr int sweepsEachWay = 2;

    /// A coarse level, with its vectors and the transfer between it and the level above.
    struct LevelData {
        Field<float> residual; ///< On the level above.
        Field<InterpolationWeights> weights;
        std::array<Field<float>, 6> links;
        Field<float> rhs, z;
        CoarseLevel equations;
    };

    [[nodiscard]] const CoarseLevel& coarsest() const { return levels_.back().equations; }

    void addLevelBelow(Loops& loops, int fineColumns, int fineRows) {
        const int nx = divideUp(fineColumns, 2);
        const int ny = divideUp(fineRows, 2);
        LevelData& coarse = levels_.emplace_back();
        coarse.residual = {loops, fineColumns, fineRows};
        coarse.weights = {loops, nx, ny};
        coarse.rhs = {loops, nx, ny};
        coarse.z = {loops, nx, ny};
        for (Field<float>& plane : coarse.links)
            plane = {loops, nx, ny};
        const auto& links = coarse.links;
        coarse.equations = {*links[0], *links[1], *links[2], *links[3], *links[4], *links[5]};
    }

    template <typename Level>
    static void coarsen(Loops& loops, const Level& fine, const LevelData& coarse) {
        const int nx = coarse.equations.nx();
        const int ny = coarse.equations.ny();
        loops.forEach(nx, ny, WeighLinePoints<Level>{fine, *coarse.weights});
        loops.forEach(nx, ny, WeighMiddlePoints<Level>{fine, *coarse.weights});
        loops.forEach(nx, ny,
                      GalerkinProduct<Level>{fine, {*coarse.weights}, coarse.equations, Fine::weakestLink});
    }

    void prepareDirectSolve(Loops& loops, const CoarseLevel& level) const {
        std::vector<PointStencil> stencils(static_cast<std::size_t>(level.nx()) * level.ny());
        loops.forEach(level.nx(), level.ny(), ListStencils<CoarseLevel>{level, stencils_.get()});
        loops.copy(stencils.data(), 0, stencils_.get(), 0, stencils.size(), 1);
        const std::vector<double> inverses = invertRows(stencils, level.nx(), Fine::weakestLink);
        loops.copy(inverses_.get(), 0, inverses.data(), 0, inverses.size(), 1);
    }

    template <typename Level>
    void descend(Loops& loops, const Level& level, const Grid<float>& rhs, const Grid<float>& z,
                 std::size_t depth) const {
        if (depth == levels_.size()) {
            const SolveDirectly solve{stencils_.get(), inverses_.get(), *solution_, pending_.get(), rhs, z};
            return loops.inSteps(z.nx, solve.steps(), solve);
        }
        const auto smooth = [&] {
            for (int sweep = 0; sweep < sweepsEachWay; ++sweep)
                inFourColours(loops, z.nx, z.ny, Smooth<Level>{level, rhs, z});
        };
        const LevelData& below = levels_[depth];
        const Interpolation interpolation{*below.weights};

        smooth();
        loops.forEach(z.nx, z.ny, LevelResidual<Level>{level, rhs, z, *below.residual});
        loops.forEach(below.z->nx, below.z->ny,
                      Restrict{interpolation, *below.residual, *below.rhs, *below.z});
        descend(loops, below.equations, *below.rhs, *below.z, depth + 1);
        loops.forEach(below.z->nx, below.z->ny, Interpolate{interpolation, *below.z, z});
        smooth();
    }

    Fine fine_;
    std::vector<LevelData> levels_;
    std::shared_ptr<PointStencil> stencils_;
    std::shared_ptr<double> inverses_;
    Field<double> solution_;
    std::shared_ptr<double> pending_;
};

} // namespace warpfield::relax::multigrid
