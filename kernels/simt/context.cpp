#include "kernels/simt/context.h"

#include "kernels/simt/decoder.h"

#include <utility>

namespace warpfield::simt {

Context::Context(std::string_view ptx, KernelLaunch launch)
    : memory(std::move(launch)), program(decode(ptx::read(ptx), memory)),
      log(memory.launch().grid, memory.launch().block), tallies(program.blocks), lines(program.lastLine + 1) {
}

} // namespace warpfield::simt
