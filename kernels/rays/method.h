#pragma once

#include "kernels/execution.h"

#include <cstdint>

namespace warpfield::rays {

enum class Generator { Philox, Mrg32k3a };

enum class Sampling {
    /// A stream's rays spread evenly over the directions, as the points of a lattice that each stream
    /// shifts at random. Every ray is still uniform, and the streams are still independent.
    Lattice,
    Plain, ///< Every ray is independent of all others.
};

struct Method {
    Precision precision = Precision::Single;
    Generator generator = Generator::Philox;
    Sampling sampling = Sampling::Lattice;
    std::uint64_t seed = 0;
    bool viewFactors = false;
};

} // namespace warpfield::rays
