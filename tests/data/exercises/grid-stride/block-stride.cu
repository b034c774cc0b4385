// Fails: race
__global__ void addScaled(float* b, const float* a, float factor,
                          int n) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = blockDim.x;

    for (int i = first; i < n; i += stride)
        b[i] += factor * a[i]; // Here.
}
