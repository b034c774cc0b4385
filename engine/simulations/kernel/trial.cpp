#include "engine/simulations/kernel/trial.h"

#include "engine/simulations/kernel/toolchain/compiler.h"
#include "kernels/simt/simulator.h"

namespace warpfield::workshop {

Trial simulate(const Compilation& compilation, const Case& at, int launches, Patience patience,
               const Progress& progress) {
    constexpr double sliceSeconds = 0.02;
    constexpr double leastSeconds = 1;
    constexpr double mostSeconds = 4;
    if (!at.fitsSimulator())
        return {.arguments = at.launch.arguments, .complete = false};

    simt::Simulator simulator(compilation.ptx, at.launchOf(compilation));
    const Stopwatch watch;
    double done = 0;
    while (simulator.launches() < launches && !simulator.halted()) {
        progress("Simulating", done);
        const bool ended = simulator.advance(sliceSeconds);
        const double part = static_cast<double>(simulator.launches()) + (ended ? 0 : simulator.progress());
        // A launch that gets no further is not given up: it may be in an endless loop, which is worth
        // finding.
        const bool gotFurther = std::exchange(done, part / launches) < part / launches;
        if (patience == Patience::AFewSeconds && !ended && gotFurther &&
            watch.seconds() > std::max(leastSeconds, mostSeconds * done))
            break;
    }
    const double seconds = watch.seconds() / static_cast<double>(std::max<qint64>(simulator.launches(), 1));
    return {simulator.arguments(), simulator.findings(), seconds,
            simulator.launches() == launches || simulator.halted(), simulator.halted()};
}

std::vector<simt::Fault> hiddenFaults(KernelSource source, const Compilation& compilation, const Case& at,
                                      const Progress& progress) {
    source.optimised = false;
    std::vector<simt::Fault> faults;
    try {
        faults = simt::spotCheck(compileKernel(source, progress)->ptx, at.launchOf(compilation));
    } catch (const InputError&) { // Code that is never reached may pass the simulator's limits.
    }
    for (simt::Fault& fault : faults)
        fault.text += " The optimiser hides this fault, so the values may even look right.";
    return faults;
}

Trial runOnGpu(GpuProcess& process, int launches, const Progress& progress) {
    process.run(launches, Launch::Sync, progress);
    Trial trial{process.arguments(), {.printed = process.printed()}};
    trial.seconds = process.timeLaunch(progress);
    return trial;
}

bool isHarmful(const simt::Findings& findings) {
    return std::ranges::any_of(findings.faults, [](const simt::Fault& fault) {
        return fault.kind != simt::Fault::Kind::Race && fault.kind != simt::Fault::Kind::Uninitialised;
    });
}

} // namespace warpfield::workshop
