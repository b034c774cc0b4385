// C++ encodes the scope of a name, and the parameters of a function, in its symbol. This reads them back.
#pragma once

#include <string>
#include <string_view>

namespace warpfield::simt::ptx {

/// Whether it encodes anything. The symbol of an extern "C" function is only its name.
bool isMangled(std::string_view symbol);

/// "void step<4>(float const*, int)". A symbol that cannot be read comes back as it is.
std::string demangled(const std::string& symbol);

/// "tile" for the symbol of the array `tile` in some function.
std::string plainName(std::string_view symbol);

} // namespace warpfield::simt::ptx
