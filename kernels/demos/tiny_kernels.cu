// tiny-kernels: a kernel with next to nothing to do, launched a thousand times.
//
// Nearly all of the time goes into launching. A stream pays the host's price for every launch; a graph is
// captured once, and then costs the host one call for all of them.
#include "kernels/cuda/repeater.h"
#include "kernels/cuda/resident.h"
#include "kernels/demos/launch_plan.h"

#include <cooperative_groups.h>

namespace warpfield::demos {
namespace {

__global__ void setIntegers(Integers integers, int firstTile) {
    setInteger(integers, static_cast<int>((firstTile + blockIdx.x) * blockDim.x + threadIdx.x));
}

/// One launch for all the rounds. There may be fewer blocks than the work has, so each takes several turns.
__global__ void setIntegersResident(Integers integers, Part part) {
    for (int round = 0; round < part.rounds; ++round) {
        for (int tile = part.firstTile + static_cast<int>(blockIdx.x); tile < part.endTile;
             tile += static_cast<int>(gridDim.x))
            setInteger(integers, static_cast<int>(tile * blockDim.x + threadIdx.x));
        cooperative_groups::this_grid().sync();
    }
}

class CudaTinyKernels final : public Experiment {
public:
    explicit CudaTinyKernels(const Setup& setup)
        : setup_(setup), values_(setup.stored().count(), stream()), blocks_(setup.blocks().x) {
        repeater_.retune(setup.execution);
        cuda::load(setIntegers);
        if (cooperative())
            blocks_ = cuda::blocksThatFit(setIntegersResident, setup.block().x, blocks_);
    }

    void clear() override {
        cuda::check(cudaMemsetAsync(values_.data(), 0, values_.size() * sizeof(int), stream().get()),
                    "clearing memory");
        stream().wait();
    }

    double run(int rounds) override {
        const Integers integers{values_.data(), setup_.size.x, setup_.guarded()};
        const int block = setup_.block().x;
        const int together = cooperative() ? rounds : 1;
        const std::vector<Part> parts = partsOf(setup_, cuda::card(), together);
        return repeater_.run(rounds, rounds / together, [&] {
            for (const Part& part : parts) {
                if (cooperative())
                    cuda::launchResident(setIntegersResident, blocks_, block, stream(), integers, part);
                else
                    setIntegers<<<part.tiles(), block, 0, stream().get()>>>(integers, part.firstTile);
                repeater_.launched();
            }
        });
    }

    [[nodiscard]] Arrays read() const override {
        const std::vector<int> values = values_.toHost(stream());
        return {std::vector<double>(values.begin(), values.end())};
    }

    [[nodiscard]] LaunchShape shape() const override {
        return {.kernel = cooperative() ? "setIntegersResident" : "setIntegers",
                .source = "kernels/demos/tiny_kernels.cu",
                .function = cooperative() ? reinterpret_cast<const void*>(setIntegersResident)
                                          : reinterpret_cast<const void*>(setIntegers),
                .block = {setup_.block().x, 1},
                .blocks = blocks_};
    }

private:
    [[nodiscard]] bool cooperative() const { return setup_.execution.launch == Launch::Cooperative; }
    [[nodiscard]] const cuda::Stream& stream() const { return repeater_.stream(); }

    Setup setup_;
    cuda::Repeater<int> repeater_;
    cuda::DeviceBuffer<int> values_;
    int blocks_;
};

} // namespace

std::unique_ptr<Experiment> makeCudaTinyKernels(const Setup& setup) {
    cuda::requireGpuMemory("This scene", setup.bytes());
    return std::make_unique<CudaTinyKernels>(setup);
}

} // namespace warpfield::demos
