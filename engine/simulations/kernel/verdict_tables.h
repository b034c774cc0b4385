// A verdict laid out for scripts and for people.
#pragma once

#include "engine/core/results.h"
#include "engine/simulations/kernel/verdict.h"

namespace warpfield::workshop {

/// The lists `faults`, `wrong_values`, `sizes`, `limits`, `lines` and `diagnostics`.
std::map<QString, ResultTable> tablesOf(const KernelVerdict& verdict);

/// All but its sentence. The verdict must have no obstacle.
QString plainReport(const KernelVerdict& verdict, const QString& fileName);

} // namespace warpfield::workshop
