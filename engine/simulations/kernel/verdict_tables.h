// A verdict laid out for scripts.
#pragma once

#include "engine/core/results.h"
#include "engine/simulations/kernel/verdict.h"

namespace warpfield::workshop {

/// The lists `faults`, `wrong_values`, `sizes`, `limits`, `lines` and `diagnostics`.
std::map<QString, ResultTable> tablesOf(const KernelVerdict& verdict);

} // namespace warpfield::workshop
