__global__ void mirror(float* b, const float* a, int nx, int ny) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= nx * ny)
        return;

    // Where in memory are the points of threads i and i + 1?
    int x = i / ny;
    int y = i % ny;
    b[y * nx + x] = a[y * nx + (nx - 1 - x)];
}
