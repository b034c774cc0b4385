// The V-cycle: smooth the error, hand what is left to a coarser grid, add its answer, and smooth again.
//
// A sweep removes only error that changes from point to point. Each wavelength meets one grid on which it
// does, so a cycle removes about the same share of every error, at any size, for the work of a few sweeps.
#pragma once

#include "kernels/relax/fields.h"
#include "kernels/relax/gauss_seidel.h"
#include "kernels/relax/multigrid/direct.h"
#include "kernels/relax/multigrid/transfer.h"

#include <array>

namespace warpfield::relax::multigrid {

template <typename Loops>
class Hierarchy {
public:
    /// Coarsens at least once, and until no side has more than `coarsestSide` points.
    Hierarchy(Loops& loops, const FineLevel& fine, int coarsestSide) : fine_(fine) {
        coarsen(loops, fine);
        while (std::max(tiers_.back().level.nx(), tiers_.back().level.ny()) > coarsestSide)
            coarsen(loops, CoarseLevel(tiers_.back().level));
        prepareDirectSolve(loops, tiers_.back().level);
    }

    /// Improves `z` as a solution of the finest equations.
    void cycle(Loops& loops, const Grid<float>& load, const Grid<float>& z) const {
        descend(loops, fine_, load, z, 0);
    }

private:
    static constexpr int sweepsEachWay = 2;

    /// A coarse grid, and the way to it from the grid above.
    struct Tier {
        Field<float> remainder; ///< On the grid above.
        Field<Shares> shares;
        std::array<Field<float>, 6> links;
        Field<float> load, z;
        CoarseLevel level;
    };

    template <typename Level>
    void coarsen(Loops& loops, const Level& fine) {
        const int nx = divideUp(fine.nx(), 2);
        const int ny = divideUp(fine.ny(), 2);
        Tier& tier = tiers_.emplace_back();
        tier.remainder = {loops, fine.nx(), fine.ny()};
        tier.shares = {loops, nx, ny};
        tier.load = {loops, nx, ny};
        tier.z = {loops, nx, ny};
        for (Field<float>& plane : tier.links)
            plane = {loops, nx, ny};
        const auto& links = tier.links;
        tier.level = {*links[0], *links[1], *links[2], *links[3], *links[4], *links[5]};

        loops.forEach(nx, ny, ShareAlongLines<Level>{fine, *tier.shares});
        loops.forEach(nx, ny, ShareInMiddles<Level>{fine, *tier.shares});
        loops.forEach(nx, ny, Coarsen<Level>{fine, {*tier.shares}, tier.level});
    }

    void prepareDirectSolve(Loops& loops, const CoarseLevel& level) {
        std::vector<Molecule> molecules(static_cast<std::size_t>(level.nx()) * level.ny());
        molecules_ = loops.template allocate<Molecule>(molecules.size());
        loops.forEach(level.nx(), level.ny(), ListMolecules<CoarseLevel>{level, molecules_.get()});
        loops.copy(molecules.data(), 0, molecules_.get(), 0, molecules.size(), 1);
        inverses_ = stored(loops, invertRows(molecules, level.nx()));
        solution_ = {loops, level.nx(), level.ny()};
        pending_ = loops.template allocate<double>(level.nx());
    }

    template <typename Level>
    void descend(Loops& loops, const Level& level, const Grid<float>& load, const Grid<float>& z,
                 std::size_t depth) const {
        if (depth == tiers_.size()) {
            const SolveDirectly solve{molecules_.get(), inverses_.get(), *solution_, pending_.get(), load, z};
            return loops.inSteps(z.nx, solve.steps(), solve);
        }
        const auto smooth = [&] {
            for (int sweep = 0; sweep < sweepsEachWay; ++sweep)
                inFourColours(loops, z.nx, z.ny, Smooth<Level>{level, load, z});
        };
        const Tier& below = tiers_[depth];
        const Interpolation interpolation{*below.shares};

        smooth();
        loops.forEach(z.nx, z.ny, TakeRemainder<Level>{level, load, z, *below.remainder});
        loops.forEach(below.z->nx, below.z->ny,
                      Restrict{interpolation, *below.remainder, *below.load, *below.z});
        descend(loops, below.level, *below.load, *below.z, depth + 1);
        loops.forEach(below.z->nx, below.z->ny, Interpolate{interpolation, *below.z, z});
        smooth();
    }

    FineLevel fine_;
    std::vector<Tier> tiers_;
    std::shared_ptr<Molecule> molecules_;
    std::shared_ptr<double> inverses_;
    Field<double> solution_;
    std::shared_ptr<double> pending_;
};

} // namespace warpfield::relax::multigrid
