// PTX that the driver has compiled for this GPU. The runtime can load PTX only from CUDA 12.8 on, so this
// asks the driver itself. Its library is found at run time, as the program must also start where there is
// none.
#pragma once

#include "kernels/cuda/handles.h"
#include "kernels/simt/launch.h"

#include <cuda.h>

namespace warpfield::workshop {

class PtxModule {
public:
    /// Throws InputError if the driver refuses the PTX, or it has no such kernel.
    PtxModule(const std::string& ptx, const std::string& entry);

    /// Its memory on the GPU. Empty if the driver has left the variable out.
    [[nodiscard]] std::span<std::byte> variable(const std::string& symbol) const;
    [[nodiscard]] std::vector<std::size_t> parameterBytes() const;
    [[nodiscard]] int attribute(CUfunction_attribute which) const;

    /// `parameters` points to the value of each.
    void launch(simt::Dim3 grid, simt::Dim3 block, int sharedBytes, std::span<void*> parameters,
                const cuda::Stream& stream) const;

private:
    std::shared_ptr<CUmod_st> module_;
    CUfunction kernel_ = nullptr;
};

} // namespace warpfield::workshop
