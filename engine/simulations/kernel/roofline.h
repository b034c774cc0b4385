// The roofline (Williams, Waterman and Patterson, 2009): a card's memory and its arithmetic each bound the
// speed of a kernel, and the operations for each byte decide which of them does.
#pragma once

#include "engine/simulations/kernel/verdict.h"

namespace warpfield::workshop {

/// For the scene's own size, on the verdict's card.
Plot rooflineOf(const KernelVerdict& verdict);

} // namespace warpfield::workshop
