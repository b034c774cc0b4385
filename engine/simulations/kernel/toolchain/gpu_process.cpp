#include "engine/simulations/kernel/toolchain/gpu_process.h"

#include "engine/core/process/child_process.h"
#include "engine/simulations/kernel/toolchain/gpu_child.h"
#include "engine/simulations/kernel/toolchain/messages.h"
#include "engine/simulations/kernel/toolchain/shared_file.h"
#include "kernels/cuda/gpu.h"
#include "kernels/portable.h"

#include <QScopeGuard>

#include <algorithm>

namespace warpfield {
namespace {

constexpr int kernelSeconds = 5;
/// For all that runs none of the user's code. A sleeping GPU takes seconds to wake.
constexpr int driverSeconds = 60;
constexpr std::size_t mostGpuPrintedBytes = 64 << 10;

} // namespace

struct GpuProcess::State {
    Descriptor sharedFile = makeSharedFile();
    ChildOutput output{mostGpuPrintedBytes};
    std::optional<ChildProcess> child{std::in_place, gpuRole, output.descriptor(), sharedFile.get()};
    /// Why there is no child, if there is none.
    std::string failure = "The kernel's run on the GPU was cancelled.";

    FileMapping shared;
    std::vector<simt::Argument> arguments; ///< Without their bytes, which are in the shared file.
    std::vector<ArgumentPlace> places;
    std::vector<bool> stale; ///< For each argument, whether the GPU may have other bytes than that file.
    std::int64_t launches = 0;

    /// Returns the seconds that the child tells.
    double ask(const QByteArray& request, int seconds, const char* stage, const Progress& progress = {}) {
        if (!child)
            throw RunError(failure);
        try {
            return std::get<0>(
                message::unpack<double>(child->ask(request, {.seconds = 1.0 * seconds}, stage, progress)));
        } catch (const Cancelled&) {
            child.reset();
            throw;
        } catch (const ChildLost& lost) {
            if (lost.cause == ChildLost::Cause::Time && seconds == kernelSeconds)
                failure = "On the GPU, the kernel was stopped after " + std::to_string(seconds) +
                          " seconds. Look for a loop that never ends, or threads that wait for each other.";
            else
                failure = "The process that runs the kernel on the GPU no longer answers; check nvidia-smi.";
        } catch (const RunError& error) {
            failure = error.what();
        }
        child.reset();
        throw RunError(failure);
    }

    void markArraysStale() {
        for (std::size_t i = 0; i < arguments.size(); ++i)
            stale[i] = arguments[i].isArray();
    }

    [[nodiscard]] std::span<std::byte> bytesOf(std::size_t argument) const {
        return shared.bytes().subspan(places.at(argument).offset, places.at(argument).bytes);
    }
};

GpuProcess::GpuProcess(std::string_view ptx, const simt::KernelLaunch& launch, const Progress& progress) {
    if (!cuda::availability().usable())
        cuda::refuseGpu();
    state_ = std::make_unique<State>();
    load(ptx, launch, progress);
}

GpuProcess::~GpuProcess() = default;

void GpuProcess::load(std::string_view ptx, const simt::KernelLaunch& launch, const Progress& progress) {
    constexpr std::size_t alignment = 256;
    simt::KernelLaunch bare{launch.entry, launch.grid, launch.block, launch.sharedBytes, {}, launch.swap};
    std::vector<ArgumentPlace> places;
    std::size_t end = 0;
    for (const auto& [name, kind, type, bytes, initialised] : launch.arguments) {
        bare.arguments.push_back({name, kind, type, {}, initialised});
        places.push_back({end, bytes.size()});
        end += roundUp(bytes.size(), alignment);
    }

    State& state = *state_;
    state.shared = FileMapping(state.sharedFile.get(), end);
    state.arguments = bare.arguments;
    state.places = places;
    state.stale.assign(places.size(), false);
    state.launches = 0;
    state.output.keepFirst(0);
    for (std::size_t i = 0; i < places.size(); ++i)
        std::ranges::copy(launch.arguments[i].bytes, state.bytesOf(i).begin());
    const QString text = QString::fromUtf8(ptx.data(), std::ssize(ptx));
    state.ask(message::pack(GpuCommand::Load, cuda::preferredGpu, text, bare, places), driverSeconds,
              "Loading the kernel on the GPU", progress);
}

double GpuProcess::run(int count, Launch mode, const Progress& progress) {
    state_->markArraysStale();
    const double seconds = state_->ask(message::pack(GpuCommand::Run, count, mode), kernelSeconds,
                                       "Running on the GPU", progress);
    state_->launches += count;
    return seconds;
}

std::int64_t GpuProcess::launches() const {
    return state_->launches;
}

std::span<const std::byte> GpuProcess::read(int argument) {
    if (state_->stale.at(argument))
        state_->ask(message::pack(GpuCommand::Read, argument), driverSeconds, "Reading from the GPU");
    state_->stale[argument] = false;
    return state_->bytesOf(argument);
}

std::vector<simt::Argument> GpuProcess::arguments() {
    std::vector<simt::Argument> all = state_->arguments;
    for (int number = 0; simt::Argument & argument : all) {
        const std::span bytes = read(number++);
        argument.bytes.assign(bytes.begin(), bytes.end());
    }
    return all;
}

std::string GpuProcess::printed() const {
    return state_->output.text();
}

double GpuProcess::timeLaunch(const Progress& progress) {
    const auto dropOutput = qScopeGuard([&, before = printed().size()] { state_->output.keepFirst(before); });
    return state_->ask(message::pack(GpuCommand::TimeLaunch), kernelSeconds, "Timing on the GPU", progress);
}

double GpuProcess::timeCopy(std::int64_t bytes, const Progress& progress) {
    return state_->ask(message::pack(GpuCommand::TimeCopy, static_cast<std::size_t>(bytes)), driverSeconds,
                       "Timing a copy on the GPU", progress);
}

} // namespace warpfield
