// The settings that choose what is shown of a ray scene.
#pragma once

#include "engine/core/parameters.h"

namespace warpfield {

std::vector<Parameter> rayViewRows();
/// Whether the picture is a flat slice, and not the 3D view.
bool showsSlice(const Settings& settings);
/// For SimulationType::hint.
QString rayHint(const Settings& settings);

} // namespace warpfield
