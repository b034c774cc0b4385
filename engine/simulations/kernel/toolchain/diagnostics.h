// The compiler's log, as messages for a beginner, each with its place in the source.
#pragma once

#include "engine/simulations/kernel/toolchain/compilation.h"
#include "engine/simulations/kernel/toolchain/source_outline.h"

namespace warpfield {

/// The errors come first.
std::vector<Diagnostic> diagnosticsIn(const QString& log, const KernelSource& source,
                                      const SourceOutline& outline);

} // namespace warpfield
