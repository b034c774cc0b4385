#pragma once

#include "engine/core/warning.h"
#include "engine/simulations/plate/settings.h"

#include <optional>

namespace warpfield {

/// Names the layer that the grid renders worst, if that is thinner than a cell, or if its thickness changes
/// by more than 2% when its sides go to the nearest grid lines. It offers a size that fits, if a near one
/// does.
std::optional<Warning> unresolvedLayer(const PlateSettings& settings);

} // namespace warpfield
