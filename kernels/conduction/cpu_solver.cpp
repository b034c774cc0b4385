// Conduction on the CPU: hands the loops to the workers.
#include "kernels/conduction/solver_on.h"
#include "kernels/cpu/loops.h"

namespace warpfield::conduction {
namespace {

class CpuSolver final : public SolverOn<cpu::Loops, cpu::Launcher<relax::Batch>> {
public:
    CpuSolver(const std::shared_ptr<const Problem>& problem, const Iteration& iteration,
              const relax::Tuning& tuning)
        : SolverOn(problem, iteration, tuning.execution) {
        retune(tuning);
    }

private:
    double launch(const relax::Batch& batch) override {
        return launcher_.run(batch, [&] {
            cpu::Loops loops = tunedLoops();
            enqueue(batch, loops);
            return loops.takeStages();
        });
    }
};

} // namespace

std::unique_ptr<Solver> makeCpuSolver(const std::shared_ptr<const Problem>& problem,
                                      const Iteration& iteration, const relax::Tuning& tuning) {
    cpu::requireMainMemory(describe(*problem), bytesToSolve(*problem, iteration));
    return std::make_unique<CpuSolver>(problem, iteration, tuning);
}

} // namespace warpfield::conduction
