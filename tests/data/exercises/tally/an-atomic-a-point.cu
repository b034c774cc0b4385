// Fails: global_atomics
__global__ void countHot(int* hot, int* count, const float* u,
                         float threshold, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        bool isHot = u[i] > threshold;
        hot[i] = isHot;
        if (isHot)
            atomicAdd(count, 1);
    }
}
