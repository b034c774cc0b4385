// A grid-stride loop: the whole grid moves along the array.
__global__ void addScaled(float* b, const float* a, float factor,
                          int n) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;

    for (int i = first; i < n; i += stride)
        b[i] += factor * a[i];
}
