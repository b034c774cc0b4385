#include "kernels/workshop/gpu_kernel.h"

#include "kernels/cuda/launcher.h"
#include "kernels/workshop/ptx_module.cuh"
#include "kernels/workshop/timing.cuh"

#include <algorithm>
#include <array>

namespace warpfield::workshop {
namespace {

using Kind = simt::Argument::Kind;
using Bytes = cuda::DeviceBuffer<std::byte>;

/// What tells one graph from another.
struct RecordedBatch {
    std::int64_t parity; ///< Of the launches before it, which says how the swapped arrays stand.
    int launches;

    bool operator==(const RecordedBatch&) const = default;
};

/// What the kernel did, if that is what has spoilt the context.
const char* describeFault(cudaError_t status) {
    switch (status) {
    case cudaErrorIllegalAddress:
    case cudaErrorInvalidAddressSpace:
        return "used memory that is not its own. Look for an index outside its array, or recursion that goes "
               "too deep";
    case cudaErrorMisalignedAddress:
        return "used an address that is no multiple of its type's size. Look for a pointer cast to a wider "
               "type";
    case cudaErrorHardwareStackError:
    case cudaErrorInvalidPc: return "overran its stack. Look for recursion that goes too deep";
    case cudaErrorAssert: return "failed an assert";
    case cudaErrorLaunchTimeout:
        return "ran for longer than the display allows. Look for a loop that never ends";
    case cudaErrorIllegalInstruction:
    case cudaErrorLaunchFailure:
        return "was stopped. Look for __trap(), a null pointer, or a shuffle or a barrier that some threads "
               "miss";
    default: return nullptr;
    }
}

template <typename Work>
double explainingFaults(const Work& work) {
    try {
        return work();
    } catch (const RunError&) {
        if (const char* fault = describeFault(cudaDeviceSynchronize()))
            throw RunError(std::string("On the GPU, the kernel ") + fault + ".");
        throw;
    }
}

void checkLaunch(const PtxModule& module, const simt::KernelLaunch& launch) {
    const auto& [grid, block] = std::tie(launch.grid, launch.block);
    if (std::min({grid.x, grid.y, grid.z, block.x, block.y, block.z}) < 1 || block.z > simt::mostBlockDepth ||
        std::max(grid.y, grid.z) > mostGridSide)
        throw InputError("A grid may have 1 to 65,535 blocks in y and z, and a block 1 to 64 threads in z.");
    if (const int most = module.attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK); block.count() > most)
        throw InputError("On this GPU the kernel takes " +
                         std::to_string(module.attribute(CU_FUNC_ATTRIBUTE_NUM_REGS)) +
                         " registers for each thread, and a block of it may have " + std::to_string(most) +
                         " threads. Choose a smaller block.");
    if (launch.sharedBytes < 0 ||
        launch.sharedBytes > simt::mostSharedBytes - module.attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES))
        throw InputError("A block may have " + describeBytes(simt::mostSharedBytes) +
                         " of shared memory, static and dynamic together.");

    std::vector<std::size_t> given;
    for (const simt::Argument& argument : launch.arguments)
        if (argument.kind != Kind::ConstantMemory)
            given.push_back(argument.isArray() ? sizeof(void*) : argument.bytes.size());
    if (given != module.parameterBytes())
        throw InputError("The arguments do not fit the kernel's parameters.");
    if (launch.swap) {
        const simt::Argument& first = launch.arguments.at(launch.swap->first);
        const simt::Argument& second = launch.arguments.at(launch.swap->second);
        if (!first.isArray() || !second.isArray() || first.bytes.size() != second.bytes.size())
            throw InputError("Only two arrays of one size can be swapped.");
    }
}

/// CUDA sizes the stack for all but recursion, which needs functions that were not inlined. A stack is set
/// aside for every thread that the GPU can hold, so other kernels keep the small one.
void sizeStack(const std::string& ptx) {
    const bool mayRecurse = ptx.find("\n.func") != std::string::npos ||
                            ptx.find("\n.visible .func") != std::string::npos ||
                            ptx.find("\n.weak .func") != std::string::npos;
    cuda::check(cudaDeviceSetLimit(cudaLimitStackSize, mayRecurse ? 16 << 10 : 1 << 10),
                "making the threads' stacks");
}

class LoadedKernel final : public GpuKernel {
public:
    LoadedKernel(const std::string& ptx, const std::vector<ModuleVariable>& variables,
                 const simt::KernelLaunch& launch)
        : module_(ptx, launch.entry), grid_(launch.grid), block_(launch.block),
          sharedBytes_(launch.sharedBytes), swap_(launch.swap) {
        checkLaunch(module_, launch);
        sizeStack(ptx);
        for (const ModuleVariable& variable : variables)
            if (const auto memory = module_.variable(variable.symbol);
                !variable.isConstant && !memory.empty())
                writable_.push_back(memory);

        double bytes = 0;
        for (const simt::Argument& argument : launch.arguments)
            bytes += static_cast<double>(argument.bytes.size());
        // As they stand, as they were, and while it is timed.
        cuda::requireGpuMemory("The kernel", 3 * bytes);
        for (const simt::Argument& argument : launch.arguments)
            place(argument, variables);
        initial_ = snapshot();
        stream().wait();
    }

    double run(int count, Launch mode) override {
        constexpr int mostInGraph = 256;
        if (mode != mode_)
            launcher_.retune({.launch = mode});
        mode_ = mode;
        const int most = mode == Launch::Sync ? 1 : mode == Launch::Stream ? count : mostInGraph;
        return explainingFaults([&] {
            double seconds = 0;
            for (int left = count; left > 0; left -= most) {
                const int batch = std::min(left, most);
                seconds += launcher_.run({launches_ % 2, batch}, [&] {
                    for (int next = 0; next < batch; ++next)
                        enqueue(launches_ + next);
                });
                launches_ += batch;
            }
            return seconds;
        });
    }

    void read(int argument, std::span<std::byte> into) override {
        slots_.at(slotOf(argument, std::max<std::int64_t>(launches_ - 1, 0))).array.download(into, stream());
    }

    double timeLaunch() override {
        return explainingFaults([&] {
            const std::vector<Bytes> standing = snapshot();
            const double seconds = medianGpuSeconds(
                stream(), [&] { restore(initial_); }, [&] { enqueue(0); });
            restore(standing);
            stream().wait();
            return seconds;
        });
    }

private:
    /// What the GPU has of one argument.
    struct Slot {
        Bytes array;
        std::vector<std::byte> parameter; ///< The value, or the array's address. Empty for constant memory.
    };

    [[nodiscard]] const cuda::Stream& stream() const { return launcher_.stream(); }

    void copy(std::byte* to, const std::byte* from, std::size_t bytes) const {
        cuda::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream().get()), "copying");
    }

    void place(const simt::Argument& argument, const std::vector<ModuleVariable>& variables) {
        Slot& slot = slots_.emplace_back();
        if (argument.kind == Kind::Value) {
            slot.parameter = argument.bytes;
        } else if (argument.isArray()) {
            slot.array = cuda::upload(argument.bytes, stream());
            const std::array address{slot.array.data()};
            std::ranges::copy(std::as_bytes(std::span(address)), std::back_inserter(slot.parameter));
            writable_.emplace_back(slot.array.data(), slot.array.size());
        } else {
            for (const ModuleVariable& variable : variables)
                if (variable.isConstant && variable.name == argument.name)
                    fillConstant(module_.variable(variable.symbol), argument);
        }
    }

    void fillConstant(std::span<std::byte> memory, const simt::Argument& argument) const {
        if (memory.empty())
            return;
        if (memory.size() < argument.bytes.size())
            throw InputError("The __constant__ array " + argument.name + " is too small for its " +
                             std::to_string(argument.elements()) + " values.");
        copy(memory.data(), argument.bytes.data(), argument.bytes.size());
    }

    /// Two arrays are swapped by their addresses, in every other launch.
    [[nodiscard]] int slotOf(int argument, std::int64_t launch) const {
        if (!swap_ || launch % 2 == 0)
            return argument;
        return argument == swap_->first ? swap_->second : argument == swap_->second ? swap_->first : argument;
    }

    void enqueue(std::int64_t launch) {
        std::vector<void*> parameters;
        for (int argument = 0; argument < std::ssize(slots_); ++argument)
            if (Slot& slot = slots_[slotOf(argument, launch)]; !slot.parameter.empty())
                parameters.push_back(slot.parameter.data());
        module_.launch(grid_, block_, sharedBytes_, parameters, stream());
    }

    [[nodiscard]] std::vector<Bytes> snapshot() const {
        std::vector<Bytes> copies;
        for (const std::span<std::byte> memory : writable_)
            copy(copies.emplace_back(memory.size(), stream()).data(), memory.data(), memory.size());
        return copies;
    }

    void restore(const std::vector<Bytes>& copies) const {
        for (std::size_t i = 0; i < copies.size(); ++i)
            copy(writable_[i].data(), copies[i].data(), copies[i].size());
    }

    /// A graph holds addresses, so it serves only batches of one length that start on the same foot.
    cuda::Launcher<RecordedBatch> launcher_;
    Launch mode_ = Launch::Stream;
    PtxModule module_;
    simt::Dim3 grid_;
    simt::Dim3 block_;
    int sharedBytes_;
    std::optional<std::pair<int, int>> swap_;
    std::vector<Slot> slots_;
    std::vector<std::span<std::byte>> writable_; ///< All on the GPU that a launch might change.
    std::vector<Bytes> initial_;
    std::int64_t launches_ = 0;
};

} // namespace

std::unique_ptr<GpuKernel> loadKernel(const std::string& ptx, const std::vector<ModuleVariable>& variables,
                                      const simt::KernelLaunch& launch) {
    return std::make_unique<LoadedKernel>(ptx, variables, launch);
}

std::shared_ptr<void> pin(std::span<std::byte> memory) {
    if (cudaHostRegister(memory.data(), memory.size(), cudaHostRegisterDefault) == cudaSuccess)
        return {memory.data(), cudaHostUnregister};
    cudaGetLastError();
    return nullptr;
}

} // namespace warpfield::workshop
