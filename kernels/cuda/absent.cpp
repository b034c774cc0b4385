// Takes the place of all CUDA code in a build made without nvcc.
#include "kernels/cuda/gpu.h"
#include "kernels/cuda/interop.h"
#include "kernels/error.h"
#include "kernels/rays/caster.h"
#include "kernels/rays/literal.h"
#include "kernels/rays/slice.h"
#include "kernels/relax/baselines.h"
#include "kernels/relax/solver.h"

namespace warpfield {
namespace {

[[noreturn]] void refuse() {
    throw InputError("The GPU cannot be used: " + cuda::availability().obstacle + ".");
}

} // namespace

const cuda::Availability& cuda::availability() {
    static const Availability answer{
        {}, "this build has no CUDA code; for an NVIDIA GPU, install the CUDA 13 toolkit and build again"};
    return answer;
}

std::unique_ptr<cuda::SharedTexture> cuda::shareTexture(unsigned /*texture*/) {
    return nullptr;
}

std::unique_ptr<relax::Solver> relax::makeCudaSolver(const Plate& /*plate*/, const Tuning& /*tuning*/) {
    refuse();
}

relax::Baselines relax::makeCudaBaselines(int /*size*/, Precision /*precision*/) {
    refuse();
}

std::unique_ptr<rays::Caster> rays::makeCudaCaster(const Task& /*task*/, const Execution& /*execution*/) {
    refuse();
}

std::unique_ptr<rays::SlicePainter> rays::makeCudaSlicePainter(const Mesh& /*mesh*/) {
    refuse();
}

rays::LiteralRun rays::castLiterallyOnCuda(const LiteralJob& /*job*/) {
    refuse();
}

} // namespace warpfield
