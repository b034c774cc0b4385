// For the test of a GPU that fails: a real write to an address that is not there.
#include <cuda_runtime.h>

namespace warpfield::test {
namespace {

__global__ void writeTo(int* address) {
    *address = 1;
}

} // namespace

void spoilGpu() {
    writeTo<<<1, 1>>>(nullptr);
    cudaDeviceSynchronize();
}

} // namespace warpfield::test
