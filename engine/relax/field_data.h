// Reads a solver's field out, a band of rows at a time, so that no second copy of it is ever held.
#pragma once

#include "kernels/relax/solver.h"

#include <QIODevice>

namespace warpfield {

void copyField(const relax::Plate& plate, const relax::Solver& from, relax::Solver& to);
/// Of the bits of every point, bottom row first.
QString fieldChecksum(const relax::Plate& plate, const relax::Solver& solver);

/// Bilinear, at a point on the plate.
double interpolate(const relax::Plate& plate, const relax::Solver& solver, double x, double y);
double quantityAtPoint(const relax::Plate& plate, const relax::Solver& solver, relax::Quantity quantity,
                       int i, int j);

/// Reads like the picture: x in the first row, y in the first column, the top of the plate first.
void writeFieldCsv(const relax::Plate& plate, const relax::Solver& solver, QIODevice& file);
/// Indexed [j, i], with j = 0 at the bottom.
void writeFieldNpy(const relax::Plate& plate, const relax::Solver& solver, QIODevice& file);

} // namespace warpfield
