// Passes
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

    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half && best[t + half] > best[t])
            best[t] = best[t + half];
        __syncthreads();
    }

    if (t == 0)
        largest[blockIdx.x] = best[0];
}
