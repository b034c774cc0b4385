// The rows of the table of walls, and what its edits do to the settings.
#pragma once

#include "engine/simulations/enclosure/geometry.h"
#include "ui/enclosure/named_values.h"

namespace warpfield {

struct WallEntry {
    enum class Role {
        Usual,   ///< What every wall takes unless it has a value of its own. It has no name.
        Wall,    ///< Of the boundary, or a sheet.
        Covered, ///< Other walls have all its faces, and take its values unless they have their own.
        Inner,   ///< A surface within the gas, which could be a sheet.
        Missing, ///< It has settings, but this mesh has no such wall.
    };
    enum class Kind { Temperature, Flux, Mirror, Open };

    Role role = Role::Usual;
    QString name{};
    QStringList lineage{}; ///< Its own name, and then those whose values it takes if it has none.
    int wall = -1;         ///< Its number in the mesh, if it is a wall.
    bool mayBeSheet = false;

    [[nodiscard]] Kind kind(const RaySettings& settings) const;
    /// The kinds that it can be given.
    [[nodiscard]] QList<Kind> kinds(const RaySettings& settings) const;
    /// It loses the values that the new kind has no use for.
    void setKind(Settings& settings, Kind wanted) const;
    /// The last of the conditions that name it. Empty if there is none.
    [[nodiscard]] QString condition(const RaySettings& settings) const;
    /// Takes away its conditions and, unless the mesh has that name too, all its settings.
    void remove(RaySettings& settings, const Geometry& geometry) const;
};

std::vector<WallEntry> wallEntries(const RaySettings& settings, const Geometry& geometry);

} // namespace warpfield
