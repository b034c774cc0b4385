// Passes
__global__ void countHot(int* hot, int* count, const float* u,
                         float threshold, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    bool isHot = i < n && u[i] > threshold;
    if (i < n)
        hot[i] = isHot;
    int ofWarp = __popc(__ballot_sync(0xffffffff, isHot));
    if (threadIdx.x % 32 == 0)
        atomicAdd(count, ofWarp);
}
