// Decodes a kernel once, with the functions that it can reach, for the launch that the memory holds.
#pragma once

#include "kernels/simt/memory.h"
#include "kernels/simt/program.h"
#include "kernels/simt/ptx/syntax.h"

namespace warpfield::simt {

/// Declares their variables in `memory`. Refuses, by its name, any instruction that the simulator lacks.
Program decode(const ptx::Module& module, Memory& memory);

} // namespace warpfield::simt
