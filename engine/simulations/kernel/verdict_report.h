// A verdict laid out for people, as plain text.
#pragma once

#include "engine/simulations/kernel/verdict.h"

namespace warpfield::workshop {

/// All but its sentence. The verdict must have no obstacle.
QString plainReport(const KernelVerdict& verdict, const QString& fileName);

} // namespace warpfield::workshop
