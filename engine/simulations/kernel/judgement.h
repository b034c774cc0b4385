// Puts findings into words, and decides whether a kernel has passed.
#pragma once

#include "engine/simulations/kernel/settings.h"
#include "engine/simulations/kernel/verdict.h"

#include <functional>

namespace warpfield::workshop {

/// For SizeCheck::failure. A fault comes before the wrong values, which it has probably caused.
QString failureOf(const SizeCheck& check);

/// Sets `passed` and `sentence` from all the rest. `extent` says how much of the run has been seen, as in
/// " in the first 2 launches".
void judge(KernelVerdict& verdict, const QString& extent = {});

/// Calls `use` for each fault, at the first size that shows it.
void forEachDistinctFault(const KernelVerdict& verdict,
                          const std::function<void(const SizeCheck&, const simt::Fault&)>& use);

/// What messages call the file.
QString nameOfFile(const SourceFile& file, const QString& otherwise);

/// "mine.cu:3:14: error: ...", as compilers write it and editors read it.
QString diagnosticText(const Diagnostic& diagnostic, const QString& fileName);

} // namespace warpfield::workshop
