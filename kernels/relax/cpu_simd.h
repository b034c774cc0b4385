// The CPU's vector code.
#pragma once

#include "kernels/launch_shape.h"
#include "kernels/relax/norms.h"
#include "kernels/relax/rules.h"

namespace warpfield::relax {

/// Writes to `tile` of `to` what `depth` sweeps of `from` give.
template <typename Real>
using TileSweeper = void (*)(const AnyRule<Real>& rule, const Grid<Real>& from, const Grid<Real>& to,
                             const Tile& tile, int depth);

/// The norms over the free points of row `j`.
template <typename Real>
using RowMeasurer = Norms (*)(const AnyRule<Real>& rule, const Grid<Real>& now, const Grid<Real>& before,
                              const Exact<Real>& exact, int j);

// Both choose the best instruction set that this processor has.
template <typename Real>
TileSweeper<Real> bestTileSweeper();
template <typename Real>
RowMeasurer<Real> bestRowMeasurer();

} // namespace warpfield::relax
