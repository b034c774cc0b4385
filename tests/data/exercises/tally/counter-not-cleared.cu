// Fails: uninitialised
__global__ void countHot(int* hot, int* count, const float* u,
                         float threshold, int n) {
    __shared__ int ofBlock;

    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        bool isHot = u[i] > threshold;
        hot[i] = isHot;
        if (isHot)
            atomicAdd(&ofBlock, 1); // Here.
    }
    __syncthreads();

    if (threadIdx.x == 0)
        atomicAdd(count, ofBlock);
}
