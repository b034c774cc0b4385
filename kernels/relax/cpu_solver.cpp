// Relaxation on the CPU: cuts each pass into tasks and hands them to the workers.
#include "kernels/cpu/host.h"
#include "kernels/cpu/workers.h"
#include "kernels/error.h"
#include "kernels/relax/cpu_simd.h"
#include "kernels/relax/solver.h"

#include <array>
#include <numeric>
#include <utility>

namespace warpfield::relax {
namespace {

constexpr int deepestCpuPass = 16;
constexpr int pointsPerTask = 1 << 14; ///< Less than this is not worth a thread's waking.

template <Stencil Shape, typename Real>
class CpuSolver final : public Solver {
public:
    CpuSolver(const Plate& plate, const Tuning& tuning)
        : memory_{cpu::Buffer<Real>(plate.fieldValues()), cpu::Buffer<Real>(plate.fieldValues())},
          exactAlongX_(rounded<Real>(plate.exactAlongX)), exactAlongY_(rounded<Real>(plate.exactAlongY)),
          nx_(plate.nx), ny_(plate.ny), pitch_(plate.pitch()), precision_(plate.precision),
          launcher_(tuning.execution) {
        for (const Grid<Real>& u : {field(0), field(1)}) {
            std::ranges::copy(plate.bottom, u.row(0));
            std::ranges::copy(plate.top, u.row(ny_ - 1));
            for (int j = 0; j < ny_; ++j)
                if (plate.left[j] != 0 || plate.right[j] != 0) { // Writing a zero would only commit its page.
                    u(0, j) = static_cast<Real>(plate.left[j]);
                    u(nx_ - 1, j) = static_cast<Real>(plate.right[j]);
                }
        }
        retune(tuning);
    }

    void clear() override {
        launcher_.workers().run(overRows(
            1, ny_ - 1, [u = field(current())](int j) { std::fill_n(&u(1, j), u.nx - 2, Real{0}); }));
    }

    [[nodiscard]] Norms norms() const override {
        return std::accumulate(rowNorms_.begin(), rowNorms_.end(), Norms{},
                               [](const Norms& a, const Norms& b) { return largest(a, b); });
    }

    void draw(const Sampling& sampling, Picture& picture) const override {
        float* samples = picture.prepare<Picture::HostMemory>(sampling.x.samples, sampling.y.samples);
        std::vector<SampleAxis::Position> columns(sampling.x.samples);
        for (int x = 0; x < sampling.x.samples; ++x)
            columns[x] = sampling.x[x];
        const auto drawRow = [&, u = field(current()), truth = exact()](int y) {
            const SampleAxis::Position row = sampling.y[y];
            std::ranges::transform(columns, samples + y * columns.size(), [&](SampleAxis::Position column) {
                return sampleAt<Shape>(sampling.quantity, u, truth, column, row);
            });
        };
        launcher_.workers().run({sampling.y.samples, drawRow});
    }

    [[nodiscard]] Rows readRows(int first, int count) const override {
        std::vector<Real> rows(static_cast<std::size_t>(count) * nx_);
        const Grid<Real> packed{rows.data(), nx_, count, nx_};
        for (int r = 0; r < count; ++r)
            std::copy_n(field(current()).row(first + r), nx_, packed.row(r));
        return rows;
    }

    void writeRows(int first, const Rows& rows) override {
        const auto& values = std::get<std::vector<Real>>(rows);
        for (auto row = values.begin(); row != values.end(); row += nx_)
            std::copy_n(row, nx_, field(current()).row(first++));
    }

private:
    int configure() override {
        launcher_.retune(tuning().execution);
        return tuning().kernel == Kernel::Tiled ? deepestCpuPass : 1;
    }

    double run(const Batch& batch) override {
        // Committing memory is slow. Done here, it delays neither the first picture nor the first timed pass.
        if (!batch.depths.empty() && !std::exchange(committed_, true))
            launcher_.workers().run({2, [this](int index) { memory_[index].commit(); }});
        return launcher_.run(batch, [&] {
            std::vector<cpu::Stage> stages;
            int source = batch.source;
            for (const int depth : batch.depths) {
                const Grid<Real> from = field(source);
                const Grid<Real> to = field(1 - source);
                stages.push_back(tuning().kernel == Kernel::Tiled ? tiled(from, to, depth)
                                                                  : simple(from, to));
                source = 1 - source;
            }
            if (batch.measure)
                stages.push_back(measure(field(source), field(1 - source)));
            return stages;
        });
    }

    /// The GPU's launch grid, emulated: a task is a block, and it runs its threads in turn.
    [[nodiscard]] cpu::Stage simple(Grid<Real> from, Grid<Real> to) const {
        const Block block = tuning().execution.block;
        return {divideUp(ny_, block.y), [=](int blockY) {
                    for (int blockX = 0; blockX < divideUp(from.nx, block.x); ++blockX)
                        for (int threadY = 0; threadY < block.y; ++threadY)
                            for (int threadX = 0; threadX < block.x; ++threadX)
                                sweepPoint<Shape>(from, to, blockX * block.x + threadX,
                                                  blockY * block.y + threadY);
                }};
    }

    [[nodiscard]] cpu::Stage tiled(Grid<Real> from, Grid<Real> to, int depth) const {
        const int widest = cpuStripColumns(tuning().execution.block, precision_);
        const int width = divideUp(nx_, divideUp(nx_, widest));
        const int strips = divideUp(nx_, width);
        // Cutting a strip across costs two more halos, so cut only until the threads can share evenly.
        const int threads = launcher_.workers().threads();
        const int wanted = strips >= 8 * threads ? 1 : threads / std::gcd(strips, threads);
        const int height = std::max({divideUp(ny_, wanted), 2 * depth, pointsPerTask / (width * depth)});
        return {strips * divideUp(ny_, height), [=, sweep = simd_.sweepTile](int task) {
                    const int column = task % strips * width;
                    const int row = task / strips * height;
                    sweep(from, to,
                          {column, std::min(column + width, from.nx), row, std::min(row + height, from.ny)},
                          depth);
                }};
    }

    cpu::Stage measure(Grid<Real> now, Grid<Real> before) {
        return overRows(1, ny_ - 1,
                        [=, this](int j) { rowNorms_[j] = simd_.measureRow(now, before, exact(), j); });
    }

    template <typename Work>
    [[nodiscard]] cpu::Stage overRows(int first, int end, Work work) const {
        const int rows = divideUp(pointsPerTask, nx_);
        return {divideUp(end - first, rows), [=](int task) {
                    for (int j = first + task * rows; j < std::min(first + (task + 1) * rows, end); ++j)
                        work(j);
                }};
    }

    [[nodiscard]] Grid<Real> field(int index) const { return {memory_[index].data(), nx_, ny_, pitch_}; }
    [[nodiscard]] Exact<Real> exact() const {
        return exactAlongX_.empty() ? Exact<Real>{} : Exact<Real>{exactAlongX_.data(), exactAlongY_.data()};
    }

    std::array<cpu::Buffer<Real>, 2> memory_;
    bool committed_ = false;
    std::vector<Real> exactAlongX_;
    std::vector<Real> exactAlongY_;
    int nx_;
    int ny_;
    int pitch_;
    Precision precision_;
    std::vector<Norms> rowNorms_ = std::vector<Norms>(ny_);
    SimdRoutines<Real> simd_ = simdRoutines<Real>(Shape);
    cpu::Launcher<Batch> launcher_;
};

} // namespace

int cpuStripColumns(Block block, Precision precision) {
    // The default block then makes a strip whose two bands just fit the L1 cache.
    return block.threads() * (precision == Precision::Single ? 2 : 1);
}

std::unique_ptr<Solver> makeCpuSolver(const Plate& plate, const Tuning& tuning) {
    requireMemory(plate.description(), plate.solverBytes(), cpu::host().spareBytes(), "main memory");
    return withArithmetic(plate, [&]<Stencil Shape, typename Real>() -> std::unique_ptr<Solver> {
        return std::make_unique<CpuSolver<Shape, Real>>(plate, tuning);
    });
}

} // namespace warpfield::relax
