// The problem that a solver is given: −∇²u = source.
#pragma once

#include "kernels/execution.h"
#include "kernels/relax/marks.h"
#include "kernels/relax/stencil.h"

#include <string>
#include <vector>

namespace warpfield::relax {

/// A function at the grid points, laid out as Exact is.
struct Sampled {
    std::vector<double> rows{}; ///< Empty if there is no function.
    std::vector<double> factors{};
    int pitch = 0;

    [[nodiscard]] bool empty() const { return rows.empty(); }
    double operator()(int i, int j) const {
        return rows[static_cast<std::size_t>(j) * pitch + i] * factors[j];
    }
};

struct Plate {
    int nx = 0;
    int ny = 0;
    Stencil stencil = Stencil::NinePoint;
    Precision precision = Precision::Single;
    Method method = Method::Jacobi;
    double omega = 1; ///< How far Gauss-Seidel and SOR go, in units of a Jacobi step.
    Mistake mistake = Mistake::None;

    /// The held values, corners included; none for an insulated edge. All other points start at 0.
    std::vector<double> bottom{}, top{}, left{}, right{};
    Sampled source{};
    Sampled exact{};
    std::vector<Mark> marks{}; ///< Sorted by row.

    /// One row, with the edges and the marks painted in.
    struct Row {
        std::vector<Ink> inks{};
        std::vector<double> values{}; ///< Of the held points.
        std::vector<double> loads{};  ///< The right-hand side, in the units of the links.
    };
    [[nodiscard]] Row row(int j) const;
    /// The inks of row(j), and nothing else.
    [[nodiscard]] std::vector<Ink> inksInRow(int j) const;
    /// Columns in rising order from 0 to nx. From each to just before the next, none of these rows changes
    /// its mark or its ink.
    [[nodiscard]] std::vector<int> seamsInRows(int first, int last) const;
    /// Whether row(j) is sure to equal row(j − 1). It is far quicker to ask than to paint them.
    [[nodiscard]] bool repeatsRowBelow(int j) const;
    [[nodiscard]] Ink inkAt(int i, int j) const;
    [[nodiscard]] bool isFree(int i, int j) const;
    /// What the source formula adds to the right-hand side of a point.
    [[nodiscard]] double rhsAt(int i, int j) const;
    /// See Links::along.
    [[nodiscard]] double link(int index, int points) const {
        return stencil == Stencil::NinePoint ? Links<Stencil::NinePoint, double>::along(index, points)
                                             : Links<Stencil::FivePoint, double>::along(index, points);
    }
    /// Heat flow, counted in the units of the links, over true heat flow.
    [[nodiscard]] double linkUnit() const { return stencil == Stencil::NinePoint ? 6 : 1; }

    /// Whether a PlainRule can serve it.
    [[nodiscard]] bool isPlain() const;
    [[nodiscard]] bool has(Ink drawn) const;
    [[nodiscard]] bool hasInsulators() const { return has(Ink::Insulator); }
    [[nodiscard]] bool hasSource() const { return !source.empty() || has(Ink::Source); }
    [[nodiscard]] bool hasExact() const { return !exact.empty(); }
    [[nodiscard]] double spacing() const { return 1.0 / (nx - 1); }
    /// The x of a column, or the y of a row.
    [[nodiscard]] double coordinate(int index) const { return index / (nx - 1.0); }
    [[nodiscard]] double innerPoints() const { return (nx - 2.0) * (ny - 2.0); }

    /// Points beyond the top and the right edge that belong to a field's memory.
    [[nodiscard]] int margin() const { return mistake == Mistake::NoGuard ? maxBlockThreads + 1 : 1; }
    /// Two fields, and what the method needs beside them.
    [[nodiscard]] double solverBytes() const;
    /// "A 4096 x 4096 plate in single precision", for messages.
    [[nodiscard]] std::string description() const;
};

/// The share of a spacing that row or column `index` of `points` stands for. An edge has only half.
inline double widthAt(int index, int points) {
    return index == 0 || index == points - 1 ? 0.5 : 1;
}

/// Values from one row to the next, for rows of at least so many.
int pitchFor(int columns);

template <typename Real>
std::vector<Real> rounded(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

} // namespace warpfield::relax
