// The CPU's vector code.
#pragma once

#include "kernels/launch_shape.h"
#include "kernels/relax/norms.h"
#include "kernels/relax/rules.h"

namespace warpfield::relax {

template <typename Real>
struct SimdRoutines {
    /// Writes to `tile` of `to` what `depth` sweeps of `from` give.
    void (*sweepTile)(const AnyRule<Real>& rule, const Grid<Real>& from, const Grid<Real>& to,
                      const Tile& tile, int depth);
    /// The norms over the free points of row `j`.
    Norms (*measureRow)(const AnyRule<Real>& rule, const Grid<Real>& now, const Grid<Real>& before,
                        const Exact<Real>& exact, int j);
};

/// The routines for the best instruction set that this processor has.
template <typename Real>
SimdRoutines<Real> simdRoutines();

} // namespace warpfield::relax
