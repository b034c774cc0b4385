#include "kernels/workshop/ptx_module.cuh"

#include <dlfcn.h>

#include <array>

namespace warpfield::workshop {
namespace {

template <typename Function>
Function* driverFunction(const char* name) {
    static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
    void* const function = driver != nullptr ? dlsym(driver, name) : nullptr;
    if (function == nullptr)
        throw RunError(std::string("The NVIDIA driver is too old, as it lacks ") + name + ".");
    return reinterpret_cast<Function*>(function);
}

#define DRIVER(name) driverFunction<decltype(name)>(#name)

/// The driver and the runtime number their errors alike.
void checkDriver(CUresult status, const char* doing) {
    cuda::check(static_cast<cudaError_t>(status), doing);
}

/// A driver refuses PTX from a newer compiler by its version alone, although a kernel for compute capability
/// 8.0 has no need of anything new.
std::string withVersionOfCuda124(std::string ptx) {
    if (const std::size_t start = ptx.find("\n.version "); start != std::string::npos)
        ptx.replace(start, ptx.find('\n', start + 1) - start, "\n.version 8.4");
    return ptx;
}

CUmodule compileForGpu(const std::string& ptx) {
    std::array<char, 1024> log{};
    std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes numbers in the place of pointers.
    std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
    CUmodule module = nullptr;
    const auto load = [&](const std::string& text) {
        auto given = values; // The driver writes to them.
        return DRIVER(cuModuleLoadDataEx)(&module, text.c_str(), options.size(), options.data(),
                                          given.data());
    };
    CUresult status = load(ptx);
    if (status == CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
        status = load(withVersionOfCuda124(ptx));
    if (status == CUDA_ERROR_INVALID_PTX)
        throw InputError(std::string("The GPU's driver cannot compile the kernel: ") + log.data());
    checkDriver(status, "loading the kernel");
    return module;
}

} // namespace

PtxModule::PtxModule(const std::string& ptx, const std::string& entry)
    : module_(compileForGpu(ptx), DRIVER(cuModuleUnload)) {
    const CUresult status = DRIVER(cuModuleGetFunction)(&kernel_, module_.get(), entry.c_str());
    if (status == CUDA_ERROR_NOT_FOUND)
        throw InputError("The code has no kernel " + entry + ".");
    checkDriver(status, "loading the kernel");
}

std::span<std::byte> PtxModule::variable(const std::string& symbol) const {
    CUdeviceptr address = 0;
    std::size_t bytes = 0;
    const CUresult status = DRIVER(cuModuleGetGlobal_v2)(&address, &bytes, module_.get(), symbol.c_str());
    if (status == CUDA_ERROR_NOT_FOUND)
        return {};
    checkDriver(status, "loading the kernel's variables");
    return {reinterpret_cast<std::byte*>(address), bytes}; // NOLINT(performance-no-int-to-ptr)
}

std::vector<std::size_t> PtxModule::parameterBytes() const {
    std::vector<std::size_t> all;
    std::size_t offset = 0;
    std::size_t bytes = 0;
    while (DRIVER(cuFuncGetParamInfo)(kernel_, all.size(), &offset, &bytes) == CUDA_SUCCESS)
        all.push_back(bytes);
    return all;
}

int PtxModule::attribute(CUfunction_attribute which) const {
    int value = 0;
    checkDriver(DRIVER(cuFuncGetAttribute)(&value, which, kernel_), "loading the kernel");
    return value;
}

void PtxModule::launch(simt::Dim3 grid, simt::Dim3 block, int sharedBytes, std::span<void*> parameters,
                       const cuda::Stream& stream) const {
    static const auto launchKernel = DRIVER(cuLaunchKernel);
    checkDriver(launchKernel(kernel_, grid.x, grid.y, grid.z, block.x, block.y, block.z, sharedBytes,
                             stream.get(), parameters.data(), nullptr),
                "launching the kernel");
}

} // namespace warpfield::workshop
