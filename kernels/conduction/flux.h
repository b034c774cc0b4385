// Fourier's law in each cell, q = −k ∇T, and pictures of what belongs to cells rather than to points.
#pragma once

#include "kernels/relax/sampling.h"

namespace warpfield::conduction {

/// In W/m².
struct Flux {
    double x = 0;
    double y = 0;

    [[nodiscard]] WARPFIELD_HD double size() const { return std::sqrt(x * x + y * y); }
};

/// At the middle of the cell to the north-east of point (i, j).
template <typename Field>
WARPFIELD_HD Flux fluxInCell(const Field& u, int i, int j, double conductivity, double dx, double dy) {
    const double rising = u(i + 1, j + 1) - u(i, j);
    const double falling = u(i + 1, j) - u(i, j + 1);
    return {-conductivity * (rising + falling) / (2 * dx), -conductivity * (rising - falling) / (2 * dy)};
}

struct Cells {
    relax::Grid<float> conductivity; ///< 0 where there is no solid.
    relax::Grid<double> u;
    double dx, dy;

    [[nodiscard]] WARPFIELD_HD Flux flux(int i, int j) const {
        return fluxInCell(u, i, j, conductivity(i, j), dx, dy);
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
            value = static_cast<float>(cells.flux(i, j).size());
        }
        samples[row * x.samples + column] = value;
    }
};

} // namespace warpfield::conduction
