// Passes
__global__ void jacobi(float* next, const float* u, int nx, int ny) {
    __shared__ float tile[10][34];
    int x = blockIdx.x * 32 + threadIdx.x;
    int y = blockIdx.y * 8 + threadIdx.y;
    for (int k = threadIdx.y * 32 + threadIdx.x; k < 340; k += 256) {
        int column = min(max((int)blockIdx.x * 32 + k % 34 - 1, 0), nx - 1);
        int row = min(max((int)blockIdx.y * 8 + k / 34 - 1, 0), ny - 1);
        tile[k / 34][k % 34] = u[row * nx + column];
    }
    __syncthreads();
    if (x >= nx || y >= ny)
        return;
    const float* p = &tile[threadIdx.y + 1][threadIdx.x + 1];
    bool edge = x == 0 || x == nx - 1 || y == 0 || y == ny - 1;
    next[y * nx + x] = edge ? *p : 0.25f * (p[-34] + p[-1] + p[1] + p[34]);
}
