// The ways to relax a plate and to look at it.
#pragma once

namespace warpfield::relax {

enum class Stencil { FivePoint, NinePoint };

enum class Method { Jacobi, GaussSeidel, Sor, Multigrid };

enum class Kernel {
    Simple, ///< One thread a point, one sweep a pass over memory.
    Shared, ///< The same, but each block first copies its points and their halo to shared memory.
    Tiled,  ///< Several sweeps a pass.
};

enum class Quantity {
    Field,
    Update, ///< The size of the change that the next Jacobi sweep would make.
    Error,
};

} // namespace warpfield::relax
