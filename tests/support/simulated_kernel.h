// Runs a piece of CUDA in the simulator alone, with no scene around it.
#pragma once

#include "engine/simulations/kernel/toolchain/compiler.h"
#include "kernels/simt/simulator.h"

#include <cstring>
#include <numeric>
#include <span>

namespace warpfield::test {

template <typename T>
simt::Argument arrayOf(const std::string& name, const std::vector<T>& values,
                       simt::Argument::Kind kind = simt::Argument::Kind::Array) {
    const auto bytes = std::as_bytes(std::span(values));
    return {name,
            kind,
            std::is_same_v<T, float> ? simt::Scalar::F32 : simt::Scalar::I32,
            {bytes.begin(), bytes.end()}};
}

template <typename T>
std::vector<T> valuesOf(std::span<const std::byte> bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
}

/// Fills in the launch's entry and shapes, and returns the PTX.
inline std::string compileFor(simt::KernelLaunch& launch, const QString& code) {
    const auto compilation = compileKernel({code});
    if (!compilation->succeeded())
        throw RunError(compilation->diagnostics.front().text.toStdString());
    launch.entry = compilation->kernel().symbol;
    launch.shapes = compilation->shapes;
    return compilation->ptx;
}

inline simt::Simulator simulated(const QString& code, simt::KernelLaunch launch) {
    const std::string ptx = compileFor(launch, code);
    simt::Simulator simulator(ptx, std::move(launch));
    simulator.run();
    return simulator;
}

/// The lines of `body` follow line 1, in a kernel that has the arrays a and b and the thread's index i.
inline QString kernelWith(const QString& body, const QString& before = {}) {
    return before +
           " __global__ void k(const int* a, int* b) { const int i = blockIdx.x * blockDim.x + "
           "threadIdx.x;\n" +
           body + "\n}";
}

/// For such a kernel. a[i] is i and b[i] is 0, and there are as many of each as there are threads.
inline simt::KernelLaunch launchOf(int blocks, int threads) {
    std::vector<int> indices(blocks * threads);
    std::iota(indices.begin(), indices.end(), 0);
    return {.grid = {blocks},
            .block = {threads},
            .arguments = {arrayOf("a", indices, simt::Argument::Kind::ConstArray),
                          arrayOf("b", std::vector<int>(indices.size()))}};
}

} // namespace warpfield::test
