// Holds a kernel's parameters against a scene's arguments. A GPU would take any bytes, and compute nonsense.
#pragma once

#include "engine/simulations/kernel/toolchain/compilation.h"

#include <QStringList>

namespace warpfield::workshop {

/// Why they do not fit, and the signature that would, in full sentences. Empty if they fit.
QString misfitOf(const CompiledKernel& kernel, const QStringList& arguments);

} // namespace warpfield::workshop
