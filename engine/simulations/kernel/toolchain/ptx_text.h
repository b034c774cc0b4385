// What is read from PTX, and changed in it, on its way from the compiler to the driver.
#pragma once

#include "kernels/workshop/gpu_kernel.h"

#include <QString>

namespace warpfield {

std::vector<std::string> kernelSymbolsIn(const QString& ptx);
std::vector<workshop::ModuleVariable> variablesIn(const QString& ptx);

/// With each source file under its bare name, so that the text is the same on every machine.
QString withoutFolders(QString ptx);

/// The driver may fuse a mul and an add into an fma, which rounds once where the PTX says twice. It may not
/// if they name their rounding, so this gives each the one that it has anyway.
QString withExplicitRounding(QString ptx);

/// Threads take turns at printf, so a call from each of a large grid would last for minutes. This passes over
/// all calls but the first `most`, which a __device__ variable counts.
QString withPrintfLimit(QString ptx, int most);

} // namespace warpfield
