// Fails: shared_bytes
__global__ void largestChange(float* change, float* largest,
                              const float* u, const float* next,
                              int n) {
    __shared__ float best[1024];

    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    float mine = 0;
    if (i < n) {
        mine = fabsf(next[i] - u[i]);
        change[i] = mine;
    }
    best[t] = mine;
    __syncthreads();

    int left = blockDim.x;
    while (left > 1) {
        int half = (left + 1) / 2;
        if (t + half < left)
            best[t] = fmaxf(best[t], best[t + half]);
        __syncthreads();
        left = half;
    }

    if (t == 0)
        largest[blockIdx.x] = best[0];
}
