#include "kernels/simt/simulator.h"

#include "kernels/simt/machine.h"
#include "kernels/simt/ptx/syntax.h"
#include "kernels/simt/tracer.h"

#include <algorithm>

namespace warpfield::simt {
namespace {

/// Between two looks at the clock.
constexpr std::int64_t workOfASlice = 50'000;
constexpr std::int64_t mostWorkOfATrace = 10'000'000;
constexpr std::int64_t mostWorkOfASpotCheck = 2'000'000;

} // namespace

Simulator::Simulator(std::string_view ptx, KernelLaunch launch)
    : machine_(std::make_unique<Machine>(ptx, std::move(launch))) {}
Simulator::Simulator(Simulator&& other) noexcept = default;
Simulator& Simulator::operator=(Simulator&& other) noexcept = default;
Simulator::~Simulator() = default;

bool Simulator::advance(double seconds) {
    const Stopwatch watch;
    if (!machine_->running())
        machine_->begin(0, machine_->context().memory.launch().grid.count());
    while (!machine_->advance(workOfASlice))
        if (watch.seconds() >= seconds)
            return false;
    return true;
}

void Simulator::run(const Progress& progress) {
    while (!advance(0.02))
        progress("Simulating the kernel", this->progress());
}

std::int64_t Simulator::launches() const {
    return machine_->launches();
}

double Simulator::progress() const {
    const Context& context = machine_->context();
    return machine_->running() ? static_cast<double>(context.block) /
                                     static_cast<double>(context.memory.launch().grid.count())
                               : 0;
}

bool Simulator::halted() const {
    return machine_->context().halted;
}

const std::vector<Argument>& Simulator::arguments() const {
    return machine_->context().memory.launch().arguments;
}

Findings Simulator::findings() const {
    return machine_->findings();
}

BlockTrace traceBlock(std::string_view ptx, KernelLaunch launch, std::int64_t block) {
    Machine machine(ptx, std::move(launch));
    Context& context = machine.context();
    block = std::clamp<std::int64_t>(block, 0, context.memory.launch().grid.count() - 1);
    Tracer tracer(block);
    context.tracer = &tracer;
    machine.begin(block, block + 1);
    const bool ended = machine.advance(mostWorkOfATrace);
    tracer.endPhase(0, context.memory, context.ordering);
    tracer.trace().cutShort = tracer.trace().cutShort || !ended;
    return std::move(tracer.trace());
}

std::vector<Fault> spotCheck(std::string_view ptx, KernelLaunch launch) {
    const std::int64_t blocks = launch.grid.count();
    Machine machine(ptx, std::move(launch));
    machine.context().copiesGaps = true;
    machine.begin(0, blocks);
    if (!machine.advance(mostWorkOfASpotCheck) && machine.context().block + 1 < blocks) {
        machine.begin(blocks - 1, blocks);
        machine.advance(mostWorkOfASpotCheck);
    }
    return machine.context().log.faults();
}

std::vector<int> sourceLinesOf(std::string_view ptx) {
    const ptx::Module module = ptx::read(ptx);
    std::vector<int> lines(std::ranges::count(ptx, '\n') + 1);
    for (const ptx::Function& function : module.functions) {
        int line = 0;
        for (const ptx::Statement& statement : function.statements) {
            line = statement.lineIn(module.sourceFile, line);
            if (statement.label.empty())
                lines[statement.ptxLine - 1] = line;
        }
    }
    return lines;
}

} // namespace warpfield::simt
