// three-steps: each step needs the neighbours' results from the step before, and some of those neighbours
// belong to other blocks. So between two steps the whole grid must wait.
//
// The end of a kernel is such a barrier, and so is grid.sync(). __syncthreads() is not: it holds back only
// the threads of one block, while the others run ahead, lag behind, or have not even started.
#include "kernels/cuda/repeater.h"
#include "kernels/cuda/resident.h"
#include "kernels/demos/launch_plan.h"

#include <cooperative_groups.h>

namespace warpfield::demos {
namespace {

/// This thread's share of one step on one tile. The tiles are numbered row by row.
__device__ void stepTile(const Fields& u, int step, int tile) {
    const int across = divideUp<int>(u.size.x, blockDim.x);
    stepPoint(u, step, static_cast<int>(tile % across * blockDim.x + threadIdx.x),
              static_cast<int>(tile / across * blockDim.y + threadIdx.y));
}

/// Right: launched three times a round.
__global__ void oneStep(Fields u, int step, int firstTile) {
    stepTile(u, step, firstTile + static_cast<int>(blockIdx.x));
}

/// Right: all blocks are resident, so they can wait for each other. Each may have to take several tiles.
__global__ void fusedWithGridBarrier(Fields u, Part part) {
    const int firstTile = part.firstTile + static_cast<int>(blockIdx.x);
    for (int round = 0; round < part.rounds; ++round)
        for (int step = 0; step < stepsPerRound; ++step) {
            if (!part.hasStep(step))
                continue;
            for (int tile = firstTile; tile < part.endTile; tile += static_cast<int>(gridDim.x))
                stepTile(u, step, tile);
            cooperative_groups::this_grid().sync();
        }
}

/// WRONG on purpose, as soon as there is more than one block.
__global__ void fusedWithBlockBarrier(Fields u, int rounds, int firstTile) {
    for (int round = 0; round < rounds; ++round)
        for (int step = 0; step < stepsPerRound; ++step) {
            stepTile(u, step, firstTile + static_cast<int>(blockIdx.x));
            __syncthreads();
        }
}

class CudaThreeSteps final : public Experiment {
public:
    explicit CudaThreeSteps(const Setup& setup)
        : setup_(setup),
          values_(stepsPerRound * setup.size.count(), stream()), shape_{.source =
                                                                            "kernels/demos/three_steps.cu",
                                                                        .block = setup.execution.block,
                                                                        .blocks = setup.blocks().count()} {
        Execution execution = setup.execution;
        if (broken()) {
            choose("fusedWithBlockBarrier", fusedWithBlockBarrier);
            execution.launch = Launch::Stream; // One launch does many rounds.
        } else if (execution.launch == Launch::Cooperative) {
            choose("fusedWithGridBarrier", fusedWithGridBarrier);
            shape_.blocks = cuda::blocksThatFit(fusedWithGridBarrier, shape_.block.threads(), shape_.blocks);
        } else {
            choose("oneStep", oneStep);
        }
        repeater_.retune(execution);
    }

    void clear() override { values_.assign(startingFields(setup_.size), stream()); }

    double run(int rounds) override {
        const int together = setup_.fusesRounds() ? rounds : 1;
        const std::vector<Part> parts = partsOf(setup_, cuda::card(), together);
        return repeater_.run(rounds, rounds / together, [&] {
            for (const Part& part : parts) {
                launch(part);
                repeater_.launched();
            }
        });
    }

    [[nodiscard]] Arrays read() const override {
        std::vector<float> first(setup_.size.count());
        values_.download(first, stream());
        return {std::vector<double>(first.begin(), first.end())};
    }

    [[nodiscard]] LaunchShape shape() const override { return shape_; }

private:
    void launch(const Part& part) const {
        const Fields u{values_.data(), setup_.size};
        const dim3 block(shape_.block.x, shape_.block.y);
        if (broken())
            fusedWithBlockBarrier<<<part.tiles(), block, 0, stream().get()>>>(u, part.rounds, part.firstTile);
        else if (setup_.execution.launch == Launch::Cooperative)
            cuda::launchResident(fusedWithGridBarrier, static_cast<int>(shape_.blocks), block, stream(), u,
                                 part);
        else
            oneStep<<<part.tiles(), block, 0, stream().get()>>>(u, part.firstStep, part.firstTile);
    }

    template <typename Kernel>
    void choose(const char* name, Kernel* kernel) {
        cuda::load(kernel);
        shape_.kernel = name;
        shape_.function = reinterpret_cast<const void*>(kernel);
    }

    [[nodiscard]] bool broken() const { return setup_.mistake == Mistake::BlockBarrier; }
    [[nodiscard]] const cuda::Stream& stream() const { return repeater_.stream(); }

    Setup setup_;
    cuda::Repeater<int> repeater_;
    cuda::DeviceBuffer<float> values_;
    LaunchShape shape_;
};

} // namespace

std::unique_ptr<Experiment> makeCudaThreeSteps(const Setup& setup) {
    cuda::requireGpuMemory("This scene", setup.bytes());
    return std::make_unique<CudaThreeSteps>(setup);
}

} // namespace warpfield::demos
