// Translates a formula as people type it into the spelling that muParser reads.
#pragma once

#include "engine/core/formula_names.h"

namespace warpfield::formula {

/// Arithmetic that muParser could read as it was keeps its numbers, signs and brackets, and so its bits.
/// The result never holds an assignment or a list. Throws FormulaError.
QString spelledForMuParser(const QString& typed, const Vocabulary& vocabulary);

/// "sin(pi*x)" and "exp(y)" for their product, in muParser's spelling. Anything else is its own one factor.
QStringList spelledFactors(const QString& spelled);

} // namespace warpfield::formula
