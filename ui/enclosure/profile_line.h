// The line of a profile, as the mouse draws it.
#pragma once

#include "kernels/rays/mesh.h"

#include <QString>

namespace warpfield {

/// The end of a line that starts at `from`. A line that is within a few pixels of running along x, y or z
/// then does so exactly, as it must to stay on a tube.
rays::Point straightened(rays::Point from, rays::Point to, double pixelsPerMetre);

/// As the setting `profile` takes it, without the digits that a mouse cannot mean.
QString profileText(rays::Point from, rays::Point to, const rays::Mesh& mesh);

} // namespace warpfield
