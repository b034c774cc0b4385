#pragma once

#include "engine/simulations/plate/general/layout.h"

namespace warpfield {

/// The grid lines on which materials, fluids, insulators and sources end.
Overlay cellBordersOf(const Layout& layout);

} // namespace warpfield
