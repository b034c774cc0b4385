// The textbook's plate, built without the engine's formulas.
#pragma once

#include "kernels/relax/plate.h"

#include <cmath>
#include <numbers>

namespace warpfield::relax {

/// sin(πx) along the bottom, sin(πx)·e^−π along the top, 0 at the sides.
inline Plate laplacePlate(int nx, int ny, Stencil stencil, Precision precision) {
    using std::numbers::pi;
    Plate plate{.nx = nx, .ny = ny, .stencil = stencil, .precision = precision};
    plate.left.assign(ny, 0);
    plate.right.assign(ny, 0);
    plate.bottom.assign(nx, 0);
    plate.top.assign(nx, 0);
    for (int i = 1; i < nx - 1; ++i) {
        plate.bottom[i] = std::sin(pi * i * plate.spacing());
        plate.top[i] = plate.bottom[i] * std::exp(-pi);
    }
    // sin(πx)·e^−πy meets the top edge only where that edge lies at y = 1.
    if (nx == ny) {
        plate.exact.rows = plate.bottom;
        for (int j = 0; j < ny; ++j)
            plate.exact.factors.push_back(std::exp(-pi * j * plate.spacing()));
    }
    return plate;
}

} // namespace warpfield::relax
