// Random CUDA kernels with no race and no undefined behaviour, on which a GPU and the simulator must agree.
#pragma once

#include "kernels/simt/launch.h"

namespace warpfield::test {

struct RandomKernel {
    std::string source;
    simt::KernelLaunch launch; ///< Complete but for its `entry`, which the compiler gives.
    /// How far floating-point results may differ. Unless it is 0, the kernel ends with approximate functions
    /// and unordered sums, whose values it only stores.
    int ulps = 0;
};

/// The same on every machine. Every fifth seed gives an approximate kernel.
RandomKernel randomKernel(int seed);

/// The first element in which two runs of `kernel` disagree, in a sentence. Empty if there is none.
std::string firstDifference(const RandomKernel& kernel, const std::vector<simt::Argument>& one,
                            const std::vector<simt::Argument>& other);

} // namespace warpfield::test
