#include "engine/simulations/plate/units.h"

#include <cmath>

namespace warpfield {

PlateUnits unitsOf(const PlateSettings& settings) {
    const bool round = settings.geometry == PlateGeometry::Axisymmetric;
    const bool named = std::ranges::any_of(
        settings.shapes, [](const DrawnShape& shape) { return !shape.ink.material.isEmpty(); });
    if (!settings.extent && settings.unit == TemperatureUnit::None && !named && !ownMaterial(settings))
        return {.across = round ? "r" : "x"};
    return {.length = "m",
            .time = "s",
            .temperature = settings.unit == TemperatureUnit::Celsius  ? "°C"
                           : settings.unit == TemperatureUnit::Kelvin ? "K"
                                                                      : "",
            .heatFlow = round ? "W" : "W/m",
            .heat = round ? "J" : "J/m",
            .flux = "W/m²",
            .conductivity = "W/(m·K)",
            .capacity = "J/(m³·K)",
            .source = "W/m³",
            .symbol = "T",
            .across = round ? "r" : "x"};
}

QString fourDigits(double value) {
    if (std::abs(value) >= 1e4 && std::abs(value) < 1e7)
        return QString::number(value, 'f', 0);
    return std::isnan(value) ? "–" : QString::number(value, 'g', 4);
}

QString placeText(QPointF place, const PlateUnits& units) {
    return QString("%1 = %2, y = %3")
        .arg(units.across, valueWithUnit(fourDigits(place.x()), units.length),
             valueWithUnit(fourDigits(place.y()), units.length));
}

std::optional<double> absoluteZeroOf(const PlateSettings& settings) {
    if (settings.unit == TemperatureUnit::None)
        return std::nullopt;
    return settings.unit == TemperatureUnit::Celsius ? -273.15 : 0;
}

} // namespace warpfield
