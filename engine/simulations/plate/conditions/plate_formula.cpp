#include "engine/simulations/plate/conditions/plate_formula.h"

#include <cmath>

namespace warpfield {

Formula formulaOnPlate(const QString& text) {
    return {text, {"x", "y", "z", "t"}};
}

bool usesTime(const QString& formula) {
    return formula.contains('t', Qt::CaseInsensitive) && formulaOnPlate(formula).uses("t");
}

std::optional<double> plainNumber(const QString& formula) {
    bool read = false;
    const double value = formula.toDouble(&read);
    return read && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace warpfield
