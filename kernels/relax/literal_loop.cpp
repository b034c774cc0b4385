// The textbook's serial loop. It has a file to itself so that it alone can be built with -march=native.
#include "kernels/relax/baselines.h"

namespace warpfield::relax {
namespace {

template <typename Real>
Real sweep(Real* __restrict u, Real* __restrict next, std::ptrdiff_t n) {
    for (std::ptrdiff_t j = 1; j < n - 1; ++j)
        for (std::ptrdiff_t at = j * n + 1; at < j * n + n - 1; ++at)
            next[at] = Real(0.2) * (u[at - 1] + u[at + 1] + u[at - n] + u[at + n]) +
                       Real(0.05) * (u[at - n - 1] + u[at - n + 1] + u[at + n - 1] + u[at + n + 1]);
    Real largest = 0;
    for (std::ptrdiff_t j = 1; j < n - 1; ++j)
        for (std::ptrdiff_t at = j * n + 1; at < j * n + n - 1; ++at) {
            const Real change = std::abs(next[at] - u[at]);
            largest = change > largest ? change : largest;
        }
    for (std::ptrdiff_t j = 1; j < n - 1; ++j)
        for (std::ptrdiff_t at = j * n + 1; at < j * n + n - 1; ++at)
            u[at] = next[at];
    return largest;
}

} // namespace

float literalSweep(float* u, float* next, int size) {
    return sweep(u, next, size);
}

double literalSweep(double* u, double* next, int size) {
    return sweep(u, next, size);
}

} // namespace warpfield::relax
