// Operations for which threads wait for each other: barriers across a block, and exchanges within a warp.
#pragma once

#include "kernels/simt/warp.h"

namespace warpfield::simt {

/// Does each exchange for which all the lanes of its mask have come or ended, and moves their paths from
/// `waiting` to the result. With `force` it does all the others too, and reports them as faults.
std::vector<Path> completeCollectives(Warp& warp, std::vector<Path>& waiting, bool force);

/// How many lanes at a barrier have a true predicate.
int votesAtBarrier(const Path& path);
/// Gives those lanes the result of __syncthreads_count, _and or _or.
void finishBarrier(const Path& path, int count, int threads);

} // namespace warpfield::simt
