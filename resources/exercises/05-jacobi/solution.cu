// One sweep. It reads only u and writes only next, so the order of
// the threads does not matter.
__global__ void jacobi(float* next, const float* u, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= nx || y >= ny)
        return;

    int i = y * nx + x;
    if (x == 0 || x == nx - 1 || y == 0 || y == ny - 1)
        next[i] = u[i];
    else
        next[i] = (u[i - 1] + u[i + 1] + u[i - nx] + u[i + nx]) / 4;
}
