// The problem that a solver is given.
#pragma once

#include "kernels/execution.h"
#include "kernels/relax/stencil.h"

#include <string>
#include <vector>

namespace warpfield::relax {

struct Plate {
    int nx = 0;
    int ny = 0;
    Stencil stencil = Stencil::NinePoint;
    Precision precision = Precision::Single;

    /// The held values, corners included. The inner points start at 0.
    std::vector<double> bottom{}, top{}, left{}, right{};
    /// The factors of the exact solution; empty if none is known.
    std::vector<double> exactAlongX{}, exactAlongY{};

    [[nodiscard]] double spacing() const { return 1.0 / (nx - 1); }
    [[nodiscard]] double innerPoints() const { return (nx - 2.0) * (ny - 2.0); }
    [[nodiscard]] bool hasExact() const { return !exactAlongX.empty(); }
    /// Values from one row to the next.
    [[nodiscard]] int pitch() const;
    [[nodiscard]] std::size_t fieldValues() const { return static_cast<std::size_t>(pitch()) * ny; }
    /// A solver holds two fields: a pass reads one and writes the other.
    [[nodiscard]] double solverBytes() const;
    /// "A 4096 x 4096 plate in single precision", for messages.
    [[nodiscard]] std::string description() const;
};

/// sin(πx) along the bottom, sin(πx)·e^−π along the top, 0 at the sides.
Plate laplacePlate(int nx, int ny, Stencil stencil, Precision precision);

/// Calls `use.operator()<Stencil, Real>()` with the plate's choices turned into template arguments.
template <typename Use>
auto withArithmetic(const Plate& plate, const Use& use) {
    const bool single = plate.precision == Precision::Single;
    if (plate.stencil == Stencil::NinePoint)
        return single ? use.template operator()<Stencil::NinePoint, float>()
                      : use.template operator()<Stencil::NinePoint, double>();
    return single ? use.template operator()<Stencil::FivePoint, float>()
                  : use.template operator()<Stencil::FivePoint, double>();
}

template <typename Real>
std::vector<Real> rounded(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

} // namespace warpfield::relax
