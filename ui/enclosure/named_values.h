// Reads and changes the values that single walls and volumes have in the settings.
#pragma once

#include "engine/core/settings.h"
#include "engine/simulations/enclosure/settings.h"

namespace warpfield {

/// A setting that may differ from one wall or volume to the next.
struct NamedSetting {
    const char* key;
    Assignments RaySettings::*values;
    const char* title;

    /// What was given for that very name. The empty name has the usual value.
    [[nodiscard]] std::optional<QString> ownValue(const RaySettings& settings, const QString& name) const;
    /// That of the first of `names` that has one, or else the usual one.
    [[nodiscard]] QString valueFor(const RaySettings& settings, const QStringList& names) const;
    /// Refuses a text that is no value of this setting. With an empty one a name loses its own value.
    void assign(Settings& settings, const QString& name, const QString& text) const;
    void forget(RaySettings& settings, const QString& name) const;
};

inline constexpr NamedSetting emissivitySetting{"emissivity", &RaySettings::emissivity, "Emissivity"};
inline constexpr NamedSetting wallTemperatureSetting{"wall-temperature", &RaySettings::wallTemperature,
                                                     "Temperature, K"};
inline constexpr NamedSetting wallFluxSetting{"wall-flux", &RaySettings::wallFlux,
                                              "Net flux into the wall, W/m²"};
inline constexpr std::array wallSettings{emissivitySetting, wallTemperatureSetting, wallFluxSetting};

inline constexpr std::array gasSettings{
    NamedSetting{"absorption", &RaySettings::absorption, "Absorption, 1/m"},
    NamedSetting{"temperature", &RaySettings::temperature, "Temperature, K"},
    NamedSetting{"scattering", &RaySettings::scattering, "Scattering, 1/m"},
    NamedSetting{"h2o", &RaySettings::h2o, "H₂O"},
    NamedSetting{"co2", &RaySettings::co2, "CO₂"},
    NamedSetting{"heat-release", &RaySettings::heatRelease, "Release, W/m³"}};

/// The names that are mirrors or have a value of a wall, each once.
QStringList namesWithWallSettings(const RaySettings& settings);

/// Whether a list such as that of the mirrors has the name, in any case.
bool isListed(const QStringList& list, const QString& name);
void setListed(QStringList& list, const QString& name, bool listed);

/// The value that stands for an array.
QString arrayValue(const QString& name);

} // namespace warpfield
