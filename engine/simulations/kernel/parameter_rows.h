// The rows of a kernel's scene.
#pragma once

#include "engine/core/parameters.h"

namespace warpfield::workshop {

std::vector<Parameter> kernelRows();

bool repeatsLaunch(const Settings& settings);

} // namespace warpfield::workshop
