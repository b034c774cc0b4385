// Fails: load_sectors
__global__ void mirror(float* b, const float* a, int nx, int ny) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    if (y < ny)
        for (int x = 0; x < nx; ++x)
            b[y * nx + x] = a[y * nx + (nx - 1 - x)];
}
