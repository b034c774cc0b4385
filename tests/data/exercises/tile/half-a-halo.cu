// Fails: uninitialised
constexpr int BX = 32, BY = 8; // The sides of a block.

__global__ void jacobi(float* next, const float* u, int nx, int ny) {
    __shared__ float tile[BY + 2][BX + 2];

    int x = blockIdx.x * BX + threadIdx.x;
    int y = blockIdx.y * BY + threadIdx.y;
    int i = y * nx + x;
    int tx = threadIdx.x + 1;
    int ty = threadIdx.y + 1;
    bool onPlate = x < nx && y < ny;
    bool inner = x > 0 && x < nx - 1 && y > 0 && y < ny - 1;

    if (onPlate)
        tile[ty][tx] = u[i];
    if (inner) {
        if (tx == 1) tile[ty][0] = u[i - 1];
        if (ty == 1) tile[0][tx] = u[i - nx];
    }
    __syncthreads();

    if (inner)
        next[i] = (tile[ty][tx - 1] + tile[ty][tx + 1] + tile[ty - 1][tx] + tile[ty + 1][tx]) / 4; // Here.
    else if (onPlate)
        next[i] = tile[ty][tx];
}
