// What can be said against a typed value at once. Each takes a formula, and throws InputError. One that
// varies with place or time is left to the engine, which names the place at which it fails.
#pragma once

#include "engine/simulations/plate/settings.h"

namespace warpfield {

void checkAnyValue(const QString& formula);
/// `what` begins the refusal, as in "a conductivity".
void checkPositive(const QString& formula, const QString& what);
void checkBetween(const QString& formula, double lowest, double highest, const QString& refusal);
void checkTemperature(const QString& formula, TemperatureUnit unit);

} // namespace warpfield
