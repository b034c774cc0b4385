// What the symbols in PTX say: C++ encodes a function's name and parameter types in its symbol.
#pragma once

#include "engine/simulations/kernel/toolchain/compilation.h"

namespace warpfield {

/// "physics::step<4>", for a function or a variable.
QString plainNameOf(const std::string& symbol);

/// "step", from that.
QString bareNameOf(const QString& plainName);

/// For one of C's number types, as a demangled symbol spells it: "unsigned int", but not "unsigned".
std::optional<simt::Scalar> scalarNamed(const QString& type);

/// From the symbol of a function. They have no names.
std::vector<KernelParameter> parametersOf(const std::string& symbol);

} // namespace warpfield
