// The formats of meshes that Warpfield knows but does not read, and how to convert them.
#pragma once

#include <QString>

#include <string_view>

namespace warpfield {

/// Refuses a file whose first bytes, or else whose name, show such a format, and says how to convert it.
void refuseOtherFormat(const QString& path, std::string_view start);

/// The command that writes the polyhedra of one .vtu file as tetrahedra in another.
QString polyhedraCommand();

} // namespace warpfield
