// Fails: wrong values
__global__ void jacobi(float* next, const float* u, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= nx || y >= ny)
        return;

    int i = y * nx + x;
    if (x == 0 || x == nx - 1 || y == 0 || y == ny - 1)
        return;
    else
        next[i] = (u[i - 1] + u[i + 1] + u[i - nx] + u[i + nx]) / 4;
}
