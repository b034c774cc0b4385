#pragma once

#include "engine/simulations/plate/settings.h"

namespace warpfield {

/// Why this solver, launch mode and mistake do not go together on this plate. Empty if they do.
QString plateObstacle(const Settings& settings);

/// Why a general plate cannot take the value that the setting `key` has. Empty if it can, or is not one.
QString generalPlateObstacle(const Settings& settings, const QString& key);

} // namespace warpfield
