// Fails: uninitialised
constexpr unsigned ALL_LANES = 0xffffffff;

__device__ float warpMax(float v) {
    for (int reach = 16; reach > 0; reach /= 2)
        v = fmaxf(v, __shfl_down_sync(ALL_LANES, v, reach));
    return v;
}

__global__ void largestChange(float* change, float* largest,
                              const float* u, const float* next,
                              int n) {
    __shared__ float ofWarp[32];

    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    float mine = 0;
    if (i < n) {
        mine = fabsf(next[i] - u[i]);
        change[i] = mine;
    }

    int lane = t % 32;
    int warp = t / 32;
    mine = warpMax(mine);
    if (lane == 0)
        ofWarp[warp] = mine;
    __syncthreads();

    if (warp == 0) {
        mine = warpMax(ofWarp[lane]); // Here.
        if (lane == 0)
            largest[blockIdx.x] = mine;
    }
}
