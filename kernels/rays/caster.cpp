#include "kernels/rays/caster.h"

#include "kernels/cpu/host.h"

namespace warpfield::rays {

Ledger Ledger::blank(const Task& task, const Monitor& monitor) {
    const std::size_t streams = task.emitters.size() * streamsPerEmitter;
    const std::size_t walls = task.enclosure.walls;
    Ledger ledger;
    ledger.tallies.resize(streams);
    ledger.estimates.resize(task.emitters.size());
    if (task.method.generator == Generator::Mrg32k3a)
        ledger.states = makeMrgStreams(task.method.seed, streams, monitor);
    if (task.method.mistake == Mistake::OneSeed && !ledger.states.empty())
        ledger.states.assign(streams, Mrg32k3a(ledger.states.front()));
    if (task.method.sharesTallies())
        ledger.shared.resize(task.emitters.size());
    if (task.method.viewFactors)
        ledger.sightings.resize(walls * walls * streamsPerEmitter);
    return ledger;
}

double Ledger::bytes(const Task& task) {
    const std::size_t stream =
        sizeof(double) + (task.method.generator == Generator::Mrg32k3a ? sizeof(Mrg32k3a) : 0);
    return static_cast<double>(task.emitters.size() * (sizeof(Estimate) + streamsPerEmitter * stream));
}

LaunchShape shapeOfLaunch(const Task& task, Block block) {
    const std::int64_t warps = divideUp(block.threads(), warpLanes);
    const std::int64_t emitters =
        task.method.mistake == Mistake::LaunchPerNode ? 1 : std::ssize(task.emitters);
    return {.block = {static_cast<int>(warps) * warpLanes, 1}, .blocks = divideUp(emitters, warps)};
}

std::unique_ptr<Caster> makeCaster(Processor processor, const Task& task, const Execution& execution) {
    cpu::requireMainMemory("Tallying the rays", Ledger::bytes(task));
    return processor == Processor::Cuda ? makeCudaCaster(task, execution) : makeCpuCaster(task, execution);
}

} // namespace warpfield::rays
