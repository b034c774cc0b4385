// Takes the place of this folder's CUDA code in a build made without nvcc.
#include "kernels/cuda/gpu.h"
#include "kernels/rays/caster.h"
#include "kernels/rays/literal.h"
#include "kernels/rays/slice.h"

namespace warpfield::rays {

std::unique_ptr<Caster> makeCudaCaster(const Task& /*task*/, const Execution& /*execution*/) {
    cuda::refuseGpu();
}

std::unique_ptr<SlicePainter> makeCudaSlicePainter(const Mesh& /*mesh*/) {
    cuda::refuseGpu();
}

LiteralRun castLiterallyOnCuda(const LiteralJob& /*job*/) {
    cuda::refuseGpu();
}

} // namespace warpfield::rays
