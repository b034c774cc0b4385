// Passes
__global__ void addScaled(float* b, const float* a, float factor,
                          int n) {
    int each = (n + gridDim.x - 1) / gridDim.x;
    int end = min(n, (int)(blockIdx.x + 1) * each);
    for (int i = blockIdx.x * each + threadIdx.x; i < end; i += blockDim.x)
        b[i] = b[i] + a[i] * factor;
}
