// A kernel's printf and assert, whose texts lie in the simulator's memory.
#pragma once

#include "kernels/simt/warp.h"

namespace warpfield::simt {

/// Does the call of vprintf that ends the path's block, for each of its lanes.
void print(Warp& warp, const Path& path);

/// What a call of __assertfail says has failed. Empty for a plain trap.
std::string failedClaim(Warp& warp, const Path& path);

} // namespace warpfield::simt
