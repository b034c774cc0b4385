// Conduction on the GPU: queues the loops as kernels.
#include "kernels/conduction/solver_on.h"
#include "kernels/cuda/loops.cuh"

namespace warpfield::conduction {
namespace {

class CudaSolver final : public SolverOn<cuda::Loops, cuda::Launcher<relax::Batch>> {
public:
    CudaSolver(const std::shared_ptr<const Problem>& problem, const Iteration& iteration,
               const relax::Tuning& tuning)
        : SolverOn(problem, iteration) {
        retune(tuning);
    }

private:
    double launch(const relax::Batch& batch) override {
        return launcher_.run(batch, [&] {
            cuda::Loops loops = tunedLoops();
            enqueue(batch, loops);
        });
    }
};

} // namespace

std::unique_ptr<Solver> makeCudaSolver(const std::shared_ptr<const Problem>& problem,
                                       const Iteration& iteration, const relax::Tuning& tuning) {
    cuda::requireGpuMemory(describe(*problem), bytesToSolve(*problem, iteration));
    return std::make_unique<CudaSolver>(problem, iteration, tuning);
}

} // namespace warpfield::conduction
