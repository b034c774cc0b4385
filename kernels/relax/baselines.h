// What the benchmark measures the kernels against.
#pragma once

#include "kernels/relax/plate.h"

#include <functional>

namespace warpfield::relax {

/// Each does a number of sweeps over a square field that is not zero, and returns the seconds taken.
struct Baselines {
    /// One read and one write a point: the ceiling for any kernel that does one sweep a pass.
    std::function<double(int sweeps)> copy;
    /// The textbook program: a 9-point sweep, a separate search for the largest change, and a copy back.
    std::function<double(int sweeps)> literal;
};

Baselines makeCpuBaselines(int size, Precision precision, int threads);
Baselines makeCudaBaselines(int size, Precision precision);

inline Baselines makeBaselines(Processor processor, int size, Precision precision, int threads) {
    return processor == Processor::Cuda ? makeCudaBaselines(size, precision)
                                        : makeCpuBaselines(size, precision, threads);
}

/// A rough field between 0 and 1. Zeros would draw less power and flatter every kernel.
WARPFIELD_HD double roughValue(int i, int j) {
    const unsigned mixed =
        (static_cast<unsigned>(i) * 2654435761U) ^ (static_cast<unsigned>(j) * 2246822519U);
    return (mixed * 3266489917U >> 8) / double{1 << 24};
}

/// One serial sweep of the textbook program. Returns the largest change.
float literalSweep(float* u, float* next, int size);
double literalSweep(double* u, double* next, int size);

} // namespace warpfield::relax
