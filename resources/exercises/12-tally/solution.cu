// Each block counts in shared memory, and reports once.
__global__ void countHot(int* hot, int* count, const float* u,
                         float threshold, int n) {
    __shared__ int ofBlock;
    if (threadIdx.x == 0)
        ofBlock = 0;
    __syncthreads();

    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        bool isHot = u[i] > threshold;
        hot[i] = isHot;
        if (isHot)
            atomicAdd(&ofBlock, 1);
    }
    __syncthreads();

    if (threadIdx.x == 0)
        atomicAdd(count, ofBlock);
}
