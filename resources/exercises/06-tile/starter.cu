constexpr int BX = 32, BY = 8; // The sides of a block.

__global__ void jacobi(float* next, const float* u, int nx, int ny) {
    // Fill this, wait for the block, and read the neighbours here:
    // __shared__ float tile[BY + 2][BX + 2];

    int x = blockIdx.x * BX + threadIdx.x;
    int y = blockIdx.y * BY + threadIdx.y;
    if (x >= nx || y >= ny)
        return;

    int i = y * nx + x;
    if (x == 0 || x == nx - 1 || y == 0 || y == ny - 1)
        next[i] = u[i];
    else
        next[i] = (u[i - 1] + u[i + 1] + u[i - nx] + u[i + nx]) / 4;
}
