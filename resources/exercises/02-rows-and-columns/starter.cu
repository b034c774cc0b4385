__global__ void weave(float* field, const float* across,
                      const float* up, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;

    // Find this thread's row too, and write its point.
}
