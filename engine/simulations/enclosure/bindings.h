// The spellings of the settings that only ray scenes have.
#pragma once

#include "engine/core/binding.h"
#include "engine/simulations/enclosure/settings.h"

namespace warpfield {

/// "box".
QString shapeName(rays::Shape shape);
Binding shapeChoice();
Binding meshFile();

Binding extent();
/// A formula, "mesh" for the mesh file's data, or "mesh or FORMULA".
Binding gasProperty(const Member<QString>& member);
/// "0.5; top=0.9". A value without a wall replaces all that was there.
Binding perWall(const Member<PerWall>& member, const QString& symbol, double highest);
/// "top; hearth". A new mesh or shape sets it to all the walls that have settings.
Binding optionalWalls();

} // namespace warpfield
