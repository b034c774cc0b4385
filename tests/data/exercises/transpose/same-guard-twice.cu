// Fails only at an awkward size: out-of-bounds
constexpr int TILE = 32;

__global__ void transpose(float* b, const float* a, int nx, int ny) {
    __shared__ float tile[TILE][TILE + 1];

    int x0 = blockIdx.x * TILE;
    int y0 = blockIdx.y * TILE;
    int t = threadIdx.x;

    for (int k = threadIdx.y; k < TILE; k += blockDim.y)
        if (x0 + t < nx && y0 + k < ny)
            tile[k][t] = a[(y0 + k) * nx + x0 + t];
    __syncthreads();

    for (int k = threadIdx.y; k < TILE; k += blockDim.y)
        if (x0 + t < nx && y0 + k < ny)
            b[(x0 + k) * ny + y0 + t] = tile[t][k]; // Here.
}
