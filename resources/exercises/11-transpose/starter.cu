constexpr int TILE = 32;

__global__ void transpose(float* b, const float* a, int nx, int ny) {
    int x0 = blockIdx.x * TILE;
    int y0 = blockIdx.y * TILE;
    int t = threadIdx.x;

    // The load is coalesced, but the store is not.
    for (int k = threadIdx.y; k < TILE; k += blockDim.y)
        if (x0 + t < nx && y0 + k < ny)
            b[(x0 + t) * ny + y0 + k] = a[(y0 + k) * nx + x0 + t];
}
