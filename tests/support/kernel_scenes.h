// A small scene of the kernel workshop that tests vary, and ways to look at its run.
#pragma once

#include "engine/simulations/kernel/verdict.h"
#include "tests/support/scene.h"

namespace warpfield::test::kernel_scenes {

using KernelChanges = std::vector<std::pair<QString, QString>>;

/// A kernel with one thread for each element `i`.
inline QString kernelDoing(const QString& body,
                           const QString& parameters = "const float* a, float* b, int n") {
    return "__global__ void k(" + parameters +
           ") {\n    const int i = blockIdx.x * blockDim.x + threadIdx.x;\n    " + body + "\n}\n";
}

inline const QString doublingKernel = kernelDoing("if (i < n) b[i] = 2 * a[i];");

inline Settings withKernelChanges(Settings settings, const KernelChanges& changes) {
    for (const auto& [key, text] : changes)
        setValue(settings, key, text);
    return settings;
}

/// One row of 100 floats is to be doubled.
inline Settings rowScene(const KernelChanges& changes = {}) {
    return withKernelChanges(
        withKernelChanges(test::scene("kernel", "device=cpu size=100x1 block=32"),
                          {{"arguments", "const float a[nx] = random(1, 2); float b[nx] = 0; int n = nx"},
                           {"code", doublingKernel},
                           {"solution", doublingKernel}}),
        changes);
}

inline Frame kernelFrame(const Session& session) {
    Frame frame;
    session.fill({.pixels = {64, 64}}, frame);
    return frame;
}

inline SharedVerdict verdictIn(const Session& session) {
    return std::any_cast<SharedVerdict>(kernelFrame(session).detail);
}

inline std::vector<double> shownNumbers(const Session& session) {
    const Dataset data = session.simulation().dataset();
    return asDoubles(data.pointArrays.front().read(0, std::get<Grid>(data.geometry).points()));
}

} // namespace warpfield::test::kernel_scenes
