__global__ void histogram(int* hits, const int* patch, int n) {
    // Count here first:
    // constexpr int BINS = 256;
    // __shared__ int ofBlock[BINS];

    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;
    for (int i = first; i < n; i += stride)
        atomicAdd(&hits[patch[i]], 1);
}
