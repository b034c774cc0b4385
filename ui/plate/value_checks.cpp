#include "ui/plate/value_checks.h"

#include "engine/core/text.h"
#include "engine/simulations/plate/conditions/plate_formula.h"
#include "engine/simulations/plate/units.h"

namespace warpfield {
namespace {

std::optional<double> constantOf(const QString& text) {
    if (text.trimmed().isEmpty())
        refuse("this needs a number or a formula");
    const Formula formula = formulaOnPlate(text);
    if (formula.uses("x") || formula.uses("y") || formula.uses("t"))
        return std::nullopt;
    const double value = formula(std::array<double, 4>{});
    if (!(std::abs(value) <= largestPlateValue))
        refuse(QString("a value must be a number between −%1 and %1").arg(largestPlateValue));
    return value;
}

} // namespace

void checkAnyValue(const QString& formula) {
    constantOf(formula);
}

void checkPositive(const QString& formula, const QString& what) {
    if (constantOf(formula).value_or(1) <= 0)
        refuse(what + " must be more than 0");
}

void checkBetween(const QString& formula, double lowest, double highest, const QString& refusal) {
    if (const std::optional<double> value = constantOf(formula);
        value && (*value < lowest || *value > highest))
        refuse(refusal);
}

void checkTemperature(const QString& formula, TemperatureUnit unit) {
    PlateSettings plate;
    plate.unit = unit;
    checkBetween(formula, absoluteZeroOf(plate).value_or(-largestPlateValue), largestPlateValue,
                 "that is below absolute zero");
}

} // namespace warpfield
