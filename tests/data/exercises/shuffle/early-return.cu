// Fails only at an awkward size: uninitialised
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
    if (i >= n)
        return;
    float mine = fabsf(next[i] - u[i]);
    change[i] = mine;

    int lane = t % 32;
    int warp = t / 32;
    mine = warpMax(mine);
    if (lane == 0)
        ofWarp[warp] = mine; // Here.
    __syncthreads();

    if (warp == 0) {
        int warps = blockDim.x / 32;
        mine = warpMax(lane < warps ? ofWarp[lane] : 0);
        if (lane == 0)
            largest[blockIdx.x] = mine;
    }
}
