constexpr unsigned ALL_LANES = 0xffffffff;

// Lane 0 should get the largest v of its warp.
__device__ float warpMax(float v) {
    return fmaxf(v, __shfl_down_sync(ALL_LANES, v, 16));
}

__global__ void largestChange(float* change, float* largest,
                              const float* u, const float* next,
                              int n) {
    // One value for each warp. A block has at most 32 warps.
    // __shared__ float ofWarp[32];

    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    float mine = 0;
    if (i < n) {
        mine = fabsf(next[i] - u[i]);
        change[i] = mine;
    }

    // Finish warpMax, and then bring the warps together.
    mine = warpMax(mine);
    if (t == 0)
        largest[blockIdx.x] = mine;
}
