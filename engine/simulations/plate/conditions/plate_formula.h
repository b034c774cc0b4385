// The formulas of a plate, which are in x, y and the time t.
#pragma once

#include "engine/core/formula.h"

#include <optional>

namespace warpfield {

/// Takes its values in the order x, y, z, t. A plate lies at z = 0. Throws FormulaError.
Formula formulaOnPlate(const QString& text);

/// Of a formula that is known to be sound, or of no text at all.
bool usesTime(const QString& formula);

/// The value of a formula that is written as one number with a decimal point.
std::optional<double> plainNumber(const QString& formula);

} // namespace warpfield
