#pragma once

#include "engine/core/simulation_type.h"

namespace warpfield {

/// Conduction in a plate, steady or in time.
SimulationType plateType();

} // namespace warpfield
