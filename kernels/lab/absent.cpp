// Takes the place of this folder's CUDA code in a build made without nvcc.
#include "kernels/cuda/gpu.h"
#include "kernels/lab/occupancy.h"
#include "kernels/lab/timeline.h"

namespace warpfield::lab {

Occupancy occupancyOf(const LaunchShape& /*launch*/) {
    cuda::refuseGpu();
}

Timeline traceSweeps(int /*size*/, Block /*block*/) {
    cuda::refuseGpu();
}

} // namespace warpfield::lab
