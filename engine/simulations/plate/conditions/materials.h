// Common materials near room temperature. docs/conduction.md gives the table with its sources.
#pragma once

#include <QStringList>

#include <span>

namespace warpfield {

struct Material {
    const char* name;
    double conductivity; ///< W/(m·K).
    double density;      ///< kg/m³.
    double specificHeat; ///< J/(kg·K).

    /// ρc, in J/(m³·K).
    [[nodiscard]] double capacity() const { return density * specificHeat; }
};

std::span<const Material> materials();
QStringList materialNames();

/// Takes any letter case, and a space for a hyphen. Refuses a name that is not in the table.
const Material& findMaterial(const QString& name);

} // namespace warpfield
