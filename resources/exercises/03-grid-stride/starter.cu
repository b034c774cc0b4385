__global__ void addScaled(float* b, const float* a, float factor,
                          int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    // This stops where the grid ends, but the array goes on.
    if (i < n)
        b[i] += factor * a[i];
}
