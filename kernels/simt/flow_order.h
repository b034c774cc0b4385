// Puts the basic blocks of a function in an order in which parted lanes meet again as early as they can.
#pragma once

#include "kernels/simt/program.h"

namespace warpfield::simt {

/// Afterwards every block comes before those that it leads to, and a loop's blocks lie together, before its
/// exits. The only way back is through a block that is added at the end of each loop. Blocks that cannot be
/// reached from the first are dropped. This is the idea of thread frontiers (Diamos and others, 2011).
void orderForReconvergence(std::vector<BasicBlock>& blocks);

} // namespace warpfield::simt
