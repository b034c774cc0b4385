// Reads any text as PTX, and runs a little of each kernel that is accepted, with arguments that fit it.
#pragma once

#include "kernels/simt/ptx/syntax.h"
#include "kernels/simt/simulator.h"

#include <algorithm>

namespace warpfield::test {

inline simt::Argument argumentFor(const simt::ptx::Variable& parameter) {
    using namespace simt;
    if (parameter.bytes() == 8 && parameter.type != "f64")
        return {"array", Argument::Kind::Array, Scalar::F32, std::vector<std::byte>(1024, std::byte{3})};
    std::vector<std::byte> bytes(std::clamp<std::int64_t>(parameter.bytes(), 1, 16));
    bytes.front() = std::byte{5};
    return {"value", Argument::Kind::Value, parameter.type.starts_with('f') ? Scalar::F32 : Scalar::I32,
            bytes};
}

inline void tryPtx(std::string_view text) {
    simt::sourceLinesOf(text);
    for (const simt::ptx::Module module = simt::ptx::read(text); const auto& function : module.functions) {
        if (!function.isKernel)
            continue;
        simt::KernelLaunch launch{
            .entry = std::string(function.name), .grid = {2}, .block = {9, 4}, .sharedBytes = 64};
        std::ranges::transform(function.parameters, std::back_inserter(launch.arguments), argumentFor);
        simt::Simulator simulator(text, launch);
        if (simulator.advance(0) && simulator.findings().counters.instructions < 1000)
            simt::traceBlock(text, launch, 1);
    }
}

} // namespace warpfield::test
