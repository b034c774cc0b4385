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

    // One thread does all the work. Let the others help.
    if (t == 0) {
        for (int k = 1; k < blockDim.x; ++k)
            mine = fmaxf(mine, best[k]);
        largest[blockIdx.x] = mine;
    }
}
