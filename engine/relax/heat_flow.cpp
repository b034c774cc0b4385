#include "engine/relax/heat_flow.h"

#include "engine/relax/field_data.h"

namespace warpfield {
namespace {

/// What reaches one point: along its row, along its column, and by the diagonals or from its source.
struct Inflow {
    double level = 0;
    double upright = 0;
    double rest = 0;
};

Inflow inflowAt(const relax::Plate& plate, const Patch& u, int i, int j) {
    Inflow inflow{.rest = plate.loadAt(i, j)};
    for (int y = std::max(j - 1, 0); y <= std::min(j + 1, plate.ny - 1); ++y)
        for (int x = std::max(i - 1, 0); x <= std::min(i + 1, plate.nx - 1); ++x) {
            const double drop = plate.inkAt(x, y) == relax::Ink::Insulator ? 0 : u(x, y) - u(i, j);
            if (y == j)
                inflow.level += plate.link(j, plate.ny) * drop;
            else if (x == i)
                inflow.upright += plate.link(i, plate.nx) * drop;
            else if (plate.stencil == relax::Stencil::NinePoint)
                inflow.rest += drop;
        }
    return inflow;
}

/// `index` is the edge's row if it is `level`, and else its column.
double flowThrough(const relax::Plate& plate, const relax::Solver& solver, bool level, int index) {
    const int first = std::max(index - 1, 0);
    const Patch u(solver, level ? Tile{0, plate.nx, first, first + 2} : Tile{first, first + 2, 0, plate.ny});
    const int points = level ? plate.nx : plate.ny;
    const bool firstShared = !(level ? plate.left : plate.bottom).empty();
    const bool lastShared = !(level ? plate.right : plate.top).empty();
    double flow = 0;
    for (int k = 0; k < points; ++k) {
        const int i = level ? k : index;
        const int j = level ? index : k;
        if (plate.inkAt(i, j) == relax::Ink::Insulator)
            continue;
        const Inflow inflow = inflowAt(plate, u, i, j);
        // At a corner between two held edges, each takes what comes straight at it. They share the rest so
        // that an even slope comes out right.
        const double lean =
            plate.stencil == relax::Stencil::NinePoint ? (inflow.upright - inflow.level) / 4 : 0;
        if ((k == 0 && firstShared) || (k == points - 1 && lastShared))
            flow += (level ? inflow.upright + lean : inflow.level - lean) + inflow.rest / 2;
        else
            flow += inflow.level + inflow.upright + inflow.rest;
    }
    return flow / plate.linkUnit();
}

} // namespace

HeatFlow heatFlow(const relax::Plate& plate, const relax::Solver& solver) {
    const auto through = [&](const std::vector<double>& held, bool level, int index) {
        return held.empty() ? 0 : flowThrough(plate, solver, level, index);
    };
    return {through(plate.bottom, true, 0), through(plate.top, true, plate.ny - 1),
            through(plate.left, false, 0), through(plate.right, false, plate.nx - 1)};
}

} // namespace warpfield
