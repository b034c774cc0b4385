#include "kernels/simt/ptx/mangling.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace warpfield::simt::ptx {

bool isMangled(std::string_view symbol) {
    return symbol.starts_with("_Z");
}

std::string demangled(const std::string& symbol) {
    const std::unique_ptr<char, decltype(&std::free)> text(
        isMangled(symbol) ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr,
        &std::free);
    return text ? std::string(text.get()) : symbol;
}

std::string plainName(std::string_view symbol) {
    constexpr std::size_t longest = 400;
    const std::size_t suffix = symbol.find("_$"); // The compiler numbers pieces so.
    std::string name = demangled(std::string(symbol.substr(0, std::min(suffix, longest))));
    if (name.ends_with(')')) // A function, with its parameters.
        name.resize(std::min(name.find('('), name.size()));
    const std::size_t scope = name.rfind("::");
    return scope == std::string::npos ? name : name.substr(scope + 2);
}

} // namespace warpfield::simt::ptx
