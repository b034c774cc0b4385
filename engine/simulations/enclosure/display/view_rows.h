// The settings that choose what is shown of a ray scene.
#pragma once

#include "engine/core/parameters.h"

namespace warpfield {

std::vector<Parameter> rayViewRows();
/// Only a flat slice of values at the nodes has them.
bool hasIsolines(const Settings& settings);
/// For SimulationType::hint.
QString rayHint(const Settings& settings);

} // namespace warpfield
