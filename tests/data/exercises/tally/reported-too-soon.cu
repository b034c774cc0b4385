// Fails: race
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

    if (threadIdx.x == 0)
        atomicAdd(count, ofBlock); // Here.
}
