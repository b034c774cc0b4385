// The formulas of a kernel's scene, which follow its size, its block and its grid.
#pragma once

#include "engine/core/quantities.h"
#include "engine/core/settings.h"
#include "kernels/simt/launch.h"

namespace warpfield::workshop {

/// nx and ny, and bx, by and bz.
Quantities sideVariables(Size size = {}, simt::Dim3 block = {});
/// Those, and gx, gy and gz.
Quantities launchVariables(Size size = {}, simt::Dim3 block = {}, simt::Dim3 grid = {});

std::vector<double> valuesOf(const Quantities& variables);

// These refuse a text that is no formula in the variables, with a cause that is not yet a sentence.
double evaluate(const QString& formula, const Quantities& variables);
/// Rounded down, as C divides.
qint64 evaluateWhole(const QString& formula, const Quantities& variables, qint64 lowest, qint64 highest);

/// The parts of "ceil(nx/32) x ny".
QStringList gridFormulas(const QString& text);

/// "64x48".
QString sizeText(Size size);
/// "256", "32x8" or "8x8x4".
QString sidesText(simt::Dim3 sides);

} // namespace warpfield::workshop
