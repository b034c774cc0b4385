// PTX knows an array only by its bytes, and an extern "C" kernel only by its name. To learn their types, with
// all macros, constants and templates worked out, a copy of the source is compiled with questions added.
// The compiler answers in its warnings and its symbols.
#pragma once

#include "engine/simulations/kernel/toolchain/compilation.h"
#include "engine/simulations/kernel/toolchain/nvrtc.h"
#include "engine/simulations/kernel/toolchain/source_outline.h"

namespace warpfield {

/// Where several arrays have one name, that in the kernel `preferred` counts. `job` is known to compile.
std::map<std::string, simt::ArrayShape> probeShapes(Nvrtc& nvrtc, Nvrtc::Job job,
                                                    const SourceOutline& outline,
                                                    const std::optional<SourceOutline::Function>& preferred);

/// Nothing, if the kernel cannot be reached by this name from outside all namespaces.
std::optional<std::vector<KernelParameter>> probeParameters(Nvrtc& nvrtc, Nvrtc::Job job,
                                                            const std::string& name);

} // namespace warpfield
