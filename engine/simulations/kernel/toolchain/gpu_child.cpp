#include "engine/simulations/kernel/toolchain/gpu_child.h"

#include "engine/core/process/child_process.h"
#include "engine/simulations/kernel/toolchain/messages.h"
#include "engine/simulations/kernel/toolchain/ptx_text.h"
#include "engine/simulations/kernel/toolchain/shared_file.h"
#include "kernels/cuda/gpu.h"

#include <QScopeGuard>

#include <cstdio>

namespace warpfield {
namespace {

constexpr int mostPrintfCalls = 4096;

class GpuServer {
public:
    /// Returns the seconds, for a command that has any.
    double obey(const QByteArray& request) {
        using message::unpack;
        switch (std::get<0>(unpack<GpuCommand>(request))) {
        case GpuCommand::Load: load(request); break;
        case GpuCommand::Run: {
            const auto [command, count, mode] = unpack<GpuCommand, int, Launch>(request);
            return kernel().run(count, mode);
        }
        case GpuCommand::Read: {
            const auto [command, argument] = unpack<GpuCommand, int>(request);
            kernel().read(argument, bytesOf(argument));
            break;
        }
        case GpuCommand::TimeLaunch: return kernel().timeLaunch();
        case GpuCommand::TimeCopy:
            return workshop::timeCopy(std::get<1>(unpack<GpuCommand, std::size_t>(request)));
        }
        return 0;
    }

private:
    void load(const QByteArray& request) {
        auto [command, gpu, ptx, launch, places] =
            message::unpack<GpuCommand, int, QString, simt::KernelLaunch, std::vector<ArgumentPlace>>(
                request);
        cuda::preferredGpu = gpu;
        if (!cuda::availability().usable())
            cuda::refuseGpu();
        kernel_.reset();
        pinned_.reset();
        places_ = std::move(places);
        shared_ =
            FileMapping(childSharedFile, places_.empty() ? 0 : places_.back().offset + places_.back().bytes);
        pinned_ = workshop::pin(shared_.bytes());
        for (int number = 0; simt::Argument & argument : launch.arguments) {
            const std::span bytes = bytesOf(number++);
            argument.bytes.assign(bytes.begin(), bytes.end());
        }
        ptx = withPrintfLimit(withExplicitRounding(ptx), mostPrintfCalls);
        kernel_ = workshop::loadKernel(ptx.toStdString(), variablesIn(ptx), launch);
    }

    [[nodiscard]] std::span<std::byte> bytesOf(int argument) const {
        return shared_.bytes().subspan(places_.at(argument).offset, places_.at(argument).bytes);
    }

    workshop::GpuKernel& kernel() {
        if (!kernel_)
            throw InputError("The GPU has no kernel, as the last one was refused.");
        return *kernel_;
    }

    FileMapping shared_;
    std::shared_ptr<void> pinned_;
    std::vector<ArgumentPlace> places_;
    std::unique_ptr<workshop::GpuKernel> kernel_;
};

} // namespace

void serveGpu() {
    GpuServer server;
    serveParent([&](const QByteArray& request) {
        // The driver prints there for the kernel.
        const auto flush = qScopeGuard([] { std::fflush(stdout); });
        return message::pack(server.obey(request));
    });
}

} // namespace warpfield
