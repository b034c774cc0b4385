// Fails: shared_loads
__global__ void largestChange(float* change, float* largest,
                              const float* u, const float* next,
                              int n) {
    extern __shared__ float best[]; // One float for each thread.

    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    float mine = 0;
    if (i < n) {
        mine = fabsf(next[i] - u[i]);
        change[i] = mine;
    }
    best[t] = mine;
    __syncthreads();

    for (int reach = 1; reach < blockDim.x; reach *= 2) {
        if (t % (2 * reach) == 0)
            best[t] = fmaxf(best[t], best[t + reach]);
        __syncthreads();
    }

    if (t == 0)
        largest[blockIdx.x] = best[0];
}
