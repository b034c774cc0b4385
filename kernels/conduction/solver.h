// A conduction problem being solved, on either processor, always in double precision.
//
// A steady one is run as any relax::Solver is. One with capacities is run by a TimeStepper.
#pragma once

#include "kernels/conduction/balance.h"
#include "kernels/conduction/flux.h"
#include "kernels/conduction/volumes.h"
#include "kernels/relax/regions.h"
#include "kernels/relax/solver.h"

namespace warpfield::conduction {

struct Iteration {
    relax::Method method = relax::Method::Multigrid;
    double omega = 1; ///< How far Gauss-Seidel and SOR go, in units of a Jacobi step.
};

struct Extremes {
    struct Place {
        int i = 0;
        int j = 0;
        double temperature = 0;
    };

    Place coldest, hottest;
};

/// clear() returns to Problem::initial. The lowest and highest of norms() count the held points too.
class Solver : public relax::Solver {
public:
    [[nodiscard]] virtual const Iteration& iteration() const = 0;
    /// If there is any, the steady problem has no solution.
    [[nodiscard]] virtual std::optional<relax::TrappedHeat> trapped() const = 0;
    /// See FloatingRegions::unlevelled.
    [[nodiscard]] virtual std::optional<Point> unlevelled() const = 0;
    [[nodiscard]] virtual const Volumes& volumes() const = 0;
    /// How often multigrid has made its coarse equations.
    [[nodiscard]] virtual int setUps() const = 0;

    [[nodiscard]] virtual Balance balance() const = 0;
    [[nodiscard]] virtual Extremes extremes() const = 0;
    /// Row by row, for a tile of cells.
    [[nodiscard]] virtual std::vector<Flux> readFluxes(const Tile& cells) const = 0;
    virtual void drawCells(CellQuantity quantity, relax::SampleAxis x, relax::SampleAxis y,
                           Picture& picture) const = 0;
    /// The longest explicit step that is sure to be stable now. It is sharp for one material and no fluid.
    [[nodiscard]] virtual double stabilityLimit() const = 0;

private:
    friend class TimeStepper;

    /// Takes the field as it stands for that of `time`.
    virtual void restart(double time) = 0;
    /// Poses the stage's equations, for advance() to solve.
    virtual void beginStage(const Stage& stage) = 0;
    /// The largest error of the step of TR-BDF2 whose last stage has just been solved.
    [[nodiscard]] virtual double stepError(double step) const = 0;
    /// Makes the solved stage the start of the next step.
    virtual void acceptStage() = 0;
    virtual void stepExplicitly(double step, double endTime) = 0;
};

/// An upper estimate of the memory that a problem and its solver take, if few of its points are boundaries.
double bytesToSolve(int nx, int ny, const Iteration& iteration, bool steady, bool hasVoids);
double bytesToSolve(const Problem& problem, const Iteration& iteration);

std::unique_ptr<Solver> makeCpuSolver(const std::shared_ptr<const Problem>& problem,
                                      const Iteration& iteration, const relax::Tuning& tuning);
std::unique_ptr<Solver> makeCudaSolver(const std::shared_ptr<const Problem>& problem,
                                       const Iteration& iteration, const relax::Tuning& tuning);
std::unique_ptr<Solver> makeSolver(Processor processor, const std::shared_ptr<const Problem>& problem,
                                   const Iteration& iteration = {}, const relax::Tuning& tuning = {});

/// "A 1025 x 1025 plate of materials", for messages.
std::string describe(const Problem& problem);

} // namespace warpfield::conduction
