// The arithmetic of lessons: claims such as "error < 2 * jacobi.error", and the {figures} in their prose.
#pragma once

#include "engine/core/quantities.h"

#include <QStringList>

namespace warpfield {

// The names that a text uses. Both refuse a text that no run could give a meaning.
QStringList figuresInClaim(const QString& claim);
QStringList figuresInProse(const QString& prose);
/// Braces between backticks are code, unless the run has all the names in them. These are those names.
QStringList possibleFiguresInCode(const QString& prose);
/// The expression in the first pair of braces. Empty if there is none.
QString firstFigure(const QString& prose);

// These refuse a name that `figures` lacks.
bool holds(const QString& claim, const Quantities& figures);
double valueOf(const QString& expression, const Quantities& figures);
/// "{a / b}" becomes a number, rounded for reading, and "{a | time}" a duration; so too bytes and percent.
QString withFigures(const QString& prose, const Quantities& figures);

enum class Rounding {
    ForReading,  ///< As in a lesson's prose.
    SevenDigits, ///< So that a student sees how narrowly a claim is missed.
};
/// The figures in a claim with their values: "error = 0.0242, iterations = 300".
QString figuresText(const QString& claim, const Quantities& figures, Rounding rounding);

/// With an ellipsis for each figure, while there is no run to take them from.
QString withoutFigures(const QString& prose);

} // namespace warpfield
