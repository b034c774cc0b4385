// The rows of a kernel's scene.
#pragma once

#include "engine/core/parameters.h"

namespace warpfield::workshop {

std::vector<Parameter> kernelRows();

/// For the common row `block`, which here may have three sides.
Binding solidBlock(const QStringList& stops);

bool repeatsLaunch(const Settings& settings);

} // namespace warpfield::workshop
