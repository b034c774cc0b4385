#include "kernels/cpu/host.h"
#include "kernels/cpu/workers.h"
#include "kernels/relax/baselines.h"

#include <algorithm>

namespace warpfield::relax {
namespace {

template <typename Real>
Baselines make(int size, int threads) {
    const std::size_t points = static_cast<std::size_t>(size) * size;
    const auto memory = std::make_shared<cpu::Buffer<Real>>(2 * points);
    const Grid<Real> u{memory->data(), size, size, size};
    const Grid<Real> next{memory->data() + points, size, size, size};
    for (int j = 0; j < size; ++j)
        for (int i = 0; i < size; ++i)
            u(i, j) = next(i, j) = static_cast<Real>(roughValue(i, j));

    return {.copy =
                [memory, u, next, threads](int sweeps) {
                    const cpu::Workers workers(threads);
                    const Stopwatch watch;
                    for (int sweep = 0; sweep < sweeps; ++sweep)
                        workers.run({u.ny, [&](int j) { std::copy_n(u.row(j), u.nx, next.row(j)); }});
                    return watch.seconds();
                },
            .literal =
                [memory, u, next](int sweeps) {
                    const Stopwatch watch;
                    for (int sweep = 0; sweep < sweeps; ++sweep)
                        literalSweep(u.points, next.points, u.nx);
                    return watch.seconds();
                }};
}

} // namespace

Baselines makeCpuBaselines(int size, Precision precision, int threads) {
    return precision == Precision::Single ? make<float>(size, threads) : make<double>(size, threads);
}

} // namespace warpfield::relax
