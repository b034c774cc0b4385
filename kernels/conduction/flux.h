// Fourier's law in each cell, q = −k ∇T, and pictures of what belongs to cells rather than to points.
#pragma once

#include "kernels/relax/sampling.h"

namespace warpfield::conduction {

/// In W/m².
struct Flux {
    double x = 0;
    double y = 0;
};

struct Cells {
    relax::Grid<float> conductivity; ///< 0 where there is no solid.
    relax::Grid<double> u;
    double dx, dy;

    /// At the middle of the cell.
    [[nodiscard]] WARPFIELD_HD Flux flux(int i, int j) const {
        const double rising = u(i + 1, j + 1) - u(i, j);
        const double falling = u(i + 1, j) - u(i, j + 1);
        return {-conductivity(i, j) * (rising + falling) / (2 * dx),
                -conductivity(i, j) * (rising - falling) / (2 * dy)};
    }
};

struct ListFluxes {
    Cells cells;
    int firstColumn, firstRow;
    relax::Grid<Flux> fluxes;

    WARPFIELD_HD void operator()(int i, int j) const {
        fluxes(i, j) = cells.flux(firstColumn + i, firstRow + j);
    }
};

enum class CellQuantity { Flux, Conductivity };

/// A sample takes the value of the cell that it falls in, so joints stay sharp. It is NaN outside the solid.
struct CellSampler {
    Cells cells;
    CellQuantity quantity;
    relax::SampleAxis x, y;
    float* samples;

    WARPFIELD_HD void operator()(int column, int row) const {
        const int i = x[column].point;
        const int j = y[row].point;
        float value = cells.conductivity(i, j);
        if (value == 0) {
            value = std::numeric_limits<float>::quiet_NaN();
        } else if (quantity == CellQuantity::Flux) {
            const Flux flux = cells.flux(i, j);
            value = static_cast<float>(std::sqrt(flux.x * flux.x + flux.y * flux.y));
        }
        samples[row * x.samples + column] = value;
    }
};

} // namespace warpfield::conduction
