// What the fixed cells and the shapes do to the points of a grid.
#pragma once

#include "engine/simulations/plate/drawing/runs.h"
#include "engine/simulations/plate/settings.h"
#include "kernels/relax/marks.h"

#include <vector>

namespace warpfield {

/// In the place of a shape's index.
inline constexpr int fixedMatrixShape = -1;
inline constexpr int noShape = -2;

struct InkedPoint {
    int shape = noShape;
    double value = 0; ///< Of the matrix's cell, or of the ink if that is a plain number.

    bool operator==(const InkedPoint&) const = default;
};

/// The corners of the matrix lie on the corners of the plate.
void paintFixedCells(Runs<InkedPoint>& points, const FixedCells& cells);

/// The fixed cells and then the shapes of a uniform plate. They may cover its edges too.
Runs<InkedPoint> inkedPointsOf(const PlateSettings& settings);

/// The marks are sorted by row and column, and do not overlap.
std::vector<relax::Mark> marksOf(const Runs<InkedPoint>& points, const std::vector<DrawnShape>& shapes);
std::vector<relax::Mark> marksOf(const PlateSettings& settings);

} // namespace warpfield
