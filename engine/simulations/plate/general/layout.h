// Which shape has each cell and each point of a general plate. A later shape covers an earlier one.
//
// Materials, fluids, insulators and sources take cells, and fixed shapes take points. A source leaves the
// material under it as it is, but makes solid what was not.
#pragma once

#include "engine/simulations/plate/drawing/marks.h"
#include "engine/simulations/plate/grid.h"

namespace warpfield {

class Layout {
public:
    explicit Layout(const PlateSettings& settings);

    PlateGrid grid;
    std::vector<DrawnShape> shapes;
    Runs<int> matter;  ///< The shape that last said what a cell is made of.
    Runs<int> sources; ///< The shape that heats it.
    Runs<InkedPoint> held;
    std::vector<int> offThePlate; ///< The shapes that cover nothing.

    /// Null where the plate's own material lies.
    [[nodiscard]] const ShapeInk* inkOfMatter(int shape) const;
    [[nodiscard]] bool isVoid(int shape) const;

private:
    void paintCells(int index, int row, int first, int end);
    void releaseCoveredPoints();
};

} // namespace warpfield
