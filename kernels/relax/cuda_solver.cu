// Relaxation on the GPU: owns the fields, chooses the kernel, and queues its passes.
#include "kernels/cuda/launcher.h"
#include "kernels/cuda/picture_memory.h"
#include "kernels/relax/cuda_pass.h"
#include "kernels/relax/norms.cuh"
#include "kernels/relax/solver.h"

#include <array>

namespace warpfield::relax {
namespace {

template <Stencil Shape, typename Real>
__global__ void drawPicture(Sampling sampling, Grid<Real> u, Exact<Real> exact, float* samples) {
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = static_cast<int>(blockIdx.y);
    if (x < sampling.x.samples)
        samples[y * sampling.x.samples + x] =
            sampleAt<Shape>(sampling.quantity, u, exact, sampling.x[x], sampling.y[y]);
}

template <Stencil Shape, typename Real>
class CudaSolver final : public Solver {
    using Buffer = cuda::DeviceBuffer<Real>;

public:
    CudaSolver(const Plate& plate, const Tuning& tuning)
        : nx_(plate.nx), ny_(plate.ny), pitch_(plate.pitch()), memory_{Buffer(plate.fieldValues(), stream()),
                                                                       Buffer(plate.fieldValues(), stream())},
          exactAlongX_(cuda::upload(rounded<Real>(plate.exactAlongX), stream())),
          exactAlongY_(cuda::upload(rounded<Real>(plate.exactAlongY), stream())) {
        for (const Grid<Real>& u : {field(0), field(1)}) {
            copy(&u(0, 0), pitch_, rounded<Real>(plate.bottom).data(), nx_, nx_, 1);
            copy(&u(0, ny_ - 1), pitch_, rounded<Real>(plate.top).data(), nx_, nx_, 1);
            copy(&u(0, 0), pitch_, rounded<Real>(plate.left).data(), 1, 1, ny_);
            copy(&u(nx_ - 1, 0), pitch_, rounded<Real>(plate.right).data(), 1, 1, ny_);
        }
        retune(tuning);
    }

    void clear() override {
        cuda::check(cudaMemset2DAsync(&field(current())(1, 1), pitch_ * sizeof(Real), 0,
                                      (nx_ - 2) * sizeof(Real), ny_ - 2, stream().get()),
                    "clearing a field");
        stream().wait();
    }

    [[nodiscard]] Norms norms() const override { return norms_.result(); }

    void draw(const Sampling& sampling, Picture& picture) const override {
        constexpr int blockThreads = 128;
        float* samples = picture.prepare<cuda::PictureMemory>(sampling.x.samples, sampling.y.samples);
        const dim3 blocks(divideUp(sampling.x.samples, blockThreads), sampling.y.samples);
        drawPicture<Shape>
            <<<blocks, blockThreads, 0, stream().get()>>>(sampling, field(current()), exact(), samples);
        stream().wait();
    }

    [[nodiscard]] Rows readRows(int first, int count) const override {
        std::vector<Real> rows(static_cast<std::size_t>(count) * nx_);
        copy(rows.data(), nx_, field(current()).row(first), pitch_, nx_, count);
        return rows;
    }

    void writeRows(int first, const Rows& rows) override {
        const auto& values = std::get<std::vector<Real>>(rows);
        copy(field(current()).row(first), pitch_, values.data(), nx_, nx_, values.size() / nx_);
    }

private:
    int configure() override {
        launcher_.retune(tuning().execution);
        const Block block = tuning().execution.block;
        pass_ = tuning().kernel == Kernel::Simple ? simplePass<Shape, Real>(block) : tiledPass(block);
        return pass_.deepest;
    }

    /// The tiled kernels work in whole warps, which is how the hardware grants a block its threads anyway.
    [[nodiscard]] Pass<Real> tiledPass(Block block) const {
        const int warps = divideUp(block.threads(), warpLanes);
        Pass<Real> patches = patchPass<Shape, Real>(nx_, ny_, warps);
        const std::optional<Pass<Real>> strips = stripPass<Shape, Real>(nx_, ny_, warps);
        if (!strips || strips->cyclesPerSweep >= patches.cyclesPerSweep)
            return patches;
        // A very shallow pass is bound by memory, and would only wait in the strips' long assembly line.
        Pass<Real> both = *strips;
        both.enqueue = [=](const Grid<Real>& from, const Grid<Real>& to, int depth, cudaStream_t stream) {
            (depth <= 3 ? patches : *strips).enqueue(from, to, depth, stream);
        };
        return both;
    }

    double run(const Batch& batch) override {
        return launcher_.run(batch, [&] {
            int source = batch.source;
            for (const int depth : batch.depths) {
                pass_.enqueue(field(source), field(1 - source), depth, stream().get());
                source = 1 - source;
            }
            if (batch.measure)
                norms_.enqueue(field(source), field(1 - source), exact());
        });
    }

    void copy(Real* to, std::size_t toPitch, const Real* from, std::size_t fromPitch, std::size_t columns,
              std::size_t rows) const {
        cuda::check(cudaMemcpy2DAsync(to, toPitch * sizeof(Real), from, fromPitch * sizeof(Real),
                                      columns * sizeof(Real), rows, cudaMemcpyDefault, stream().get()),
                    "copying a field");
        stream().wait();
    }

    [[nodiscard]] const cuda::Stream& stream() const { return launcher_.stream(); }
    [[nodiscard]] Grid<Real> field(int index) const { return {memory_[index].data(), nx_, ny_, pitch_}; }
    [[nodiscard]] Exact<Real> exact() const { return {exactAlongX_.data(), exactAlongY_.data()}; }

    cuda::Launcher<Batch> launcher_;
    int nx_;
    int ny_;
    int pitch_;
    std::array<Buffer, 2> memory_;
    Buffer exactAlongX_;
    Buffer exactAlongY_;
    NormTaker<Shape, Real> norms_{stream()};
    Pass<Real> pass_;
};

} // namespace

std::unique_ptr<Solver> makeCudaSolver(const Plate& plate, const Tuning& tuning) {
    cuda::requireGpuMemory(plate.description(), plate.solverBytes());
    return withArithmetic(plate, [&]<Stencil Shape, typename Real>() -> std::unique_ptr<Solver> {
        return std::make_unique<CudaSolver<Shape, Real>>(plate, tuning);
    });
}

} // namespace warpfield::relax
