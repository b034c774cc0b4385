// Fails: uninitialised
constexpr int BINS = 256;

__global__ void histogram(int* hits, const int* patch, int n) {
    __shared__ int ofBlock[BINS];
    ofBlock[threadIdx.x] = 0;
    __syncthreads();

    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;
    for (int i = first; i < n; i += stride)
        atomicAdd(&ofBlock[patch[i]], 1); // Here.
    __syncthreads();

    for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        atomicAdd(&hits[bin], ofBlock[bin]);
}
