// The units in which a plate's numbers are shown. A plate that is given no size in metres, no unit of
// temperature and no material has none.
#pragma once

#include "engine/simulations/plate/settings.h"

namespace warpfield {

/// Each is empty if the plate has no such unit.
struct PlateUnits {
    QString length{};
    QString time{};
    QString temperature{};
    QString heatFlow{}; ///< For each metre of depth, unless the plate is axisymmetric. So is the next.
    QString heat{};
    QString flux{};
    QString conductivity{};
    QString capacity{};
    QString source{};
    QString symbol = "u"; ///< Of the field.
    QString across = "x"; ///< The name of the horizontal axis.
};

PlateUnits unitsOf(const PlateSettings& settings);

/// None if temperatures have no unit.
std::optional<double> absoluteZeroOf(const PlateSettings& settings);

/// "x (m)", or just "x" if there is no unit.
inline QString labelWithUnit(const QString& label, const QString& unit) {
    return unit.isEmpty() ? label : label + " (" + unit + ')';
}

/// Enough digits for an engineer's answer: "18.25", "0.8117" or "12346". An unknown value is a dash.
QString fourDigits(double value);

/// "x = 0.1 m, y = 0.025 m".
QString placeText(QPointF place, const PlateUnits& units);

/// "20 °C", or just "20".
inline QString valueWithUnit(const QString& value, const QString& unit) {
    return unit.isEmpty() ? value : value + ' ' + unit;
}

} // namespace warpfield
