// Finds where the boundary of a mesh runs through its own gas, because volumes were meshed each on its own.
#pragma once

#include "kernels/rays/mesh.h"

namespace warpfield {

/// One place for each fault that the mesh has.
struct Contacts {
    std::optional<rays::Point> unjoined; ///< A wall has gas right behind it.
    std::optional<rays::Point> overlap;  ///< Two cells hold the same point.
};

/// Looks just before and behind each face of the boundary, and at each of its nodes. Gas may lie close behind
/// a sheet, or behind a face that `isOnSolid`.
Contacts findContacts(const rays::Mesh& mesh, const std::vector<bool>& isOnSolid, const Progress& progress);

} // namespace warpfield
