// The kind of scene that runs a user's own CUDA kernel.
#pragma once

#include "engine/core/simulation_type.h"

namespace warpfield {

SimulationType kernelType();

} // namespace warpfield
