// Fails: load_sectors
__global__ void addScaled(float* b, const float* a, float factor,
                          int n) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    int threads = gridDim.x * blockDim.x;
    int each = (n + threads - 1) / threads;
    for (int i = thread * each; i < min(n, (thread + 1) * each); ++i)
        b[i] += factor * a[i];
}
